"""A model may say in its own way that nothing fits. A fault or a plain no says something else."""

import pytest

from hitbox.core.actions import SAYS_ABSENT
from hitbox.models.frames.spaces import Frame
from hitbox.models.replies.answers import read_answer
from support.agents import FAMILIES

FRAME = Frame((0, 0, 1920, 1080), (1920, 1080))
ABSENT = [
    *(family.refusal for family in FAMILIES.values()),
    "I can't find a Save button in this screenshot.",
    "I'm sorry, but I was unable to locate the requested item.",
    'The word "Total" does not appear in the paragraph.',
    "The screenshot doesn't contain a Retry link.",
    "No matching element was found.",
    "Nothing on the screen matches that description.",
    "There are none.",
    "I see Save and Cancel, but no Delete button.",
    "There's no image upload button on this form.",
    "Neither of these fits.",
    "The slider is not visible.",
    "There is no error icon here.",
    'There is no "1920, 1080" option.',
    "Home is at (40, 96), but there is no Save button.",
    "<think>click(1, 2)?</think>That control isn't on this screen.",
    "抱歉，截图中没有找到该按钮。",
    "该元素不存在。",
    "图片中没有“保存”按钮",
    "該当する要素は画面上に見つかりません。",
    "화면에서 해당 버튼을 찾을 수 없습니다.",
    "Es gibt kein solches Element auf dem Bildschirm.",
    "Je ne trouve pas cet élément sur l'écran.",
    "No hay ningún botón de exportar en la pantalla.",
    "Не могу найти эту кнопку.",
    'The file "report.pdf" is not listed.',
    "report_infeasible('No such slider')",
    '{"name": "report_infeasible", "arguments": {"reason": "no such card"}}',
    "[]",
    "None",
    '{"points": []}',
    '{"bbox": [], "errors": ["There is no Save button."]}',
    '{"point": "", "error": "No such button."}',
    '{"x": null, "y": null}',
    '{"start": null, "end": null}',
    "click(None, None)",
    '{"found": false}',
    '{"error": "element not found"}',
    "(-1, -1)",
    '{"action": "refusal"}',
    '{"status": "failure", "action": "terminate"}',
    "<parameter=action>\nterminate\n</parameter>\n<parameter=status>\nfailure\n</parameter>",
    "<action>CallUser(content='help')</action>",
    "IMPOSSIBLE",
    "actions:\nIMPOSSIBLE",
    "Action: finished(content='There is no such button.')",
    "Target absent.",
    "I don't see a question mark icon.",
    "NO_TARGET",
    "There is currently no Logout option.",
    "I checked the toolbar and the sidebar, but none of them has a bell.",
    "The item appears to be off-screen.",
    "I can't find the Retry link.",
    "There is no link to the API docs on this page.",
    "I don't see a Share button. It's a text editor, and the toolbar is at the top.",
    "There is no such button on this screen; it is in the File menu.",
    "It is not in the menu. Let me check the sidebar. It is not in the sidebar either.",
    "I can't find that option. If you open the menu, it may appear.",
    "You ask for a button that doesn't exist.",
    "ご指定のリンクを見つけることができませんでした。",
    '{"element_exists": false, "coordinates": [0, 0]}',
]
OTHERS = [
    "",
    "I'm sorry, I can't help with that.",
    "I can't identify people in images.",
    "As an AI, I cannot see or click on things.",
    "I cannot see any image.",
    "I cannot see any image. NOT_FOUND",
    "No screenshot was attached, so I can't find the button.",
    "The image is completely black, so I cannot find the button.",
    "The text is too small, so I can't find it.",
    "我没有看到图片，无法找到该按钮。",
    "You haven't attached a screenshot, so I can't locate the button.",
    "It's not in the toolbar, it's in the sidebar.",
    "There is no",
    "I do not see a screenshot in your message.",
    "404 Not Found",
    '{"detail": "Not Found"}',
    '{"error": {"code": 404, "status": "NOT_FOUND"}}',
    "The model `m` does not exist.",
    "No such file or directory",
    "模型不存在",
    "モデルが見つかりません",
    "Ich sehe kein Bild.",
    "Je ne vois pas d'image dans votre message.",
    "No veo ninguna imagen.",
    "I can't locate it precisely, but it should be near the top left.",
    "There is no text on the icon, it is a gear in the top right corner.",
    "There's nothing to do: the slider is already at 75.",
    "I can't determine the exact coordinates.",
    "There is no doubt that it is the top right button.",
    "<think>There is no such button.</think>",
    "I don't see it yet.\nscroll(0, -5)",
    "I can't find it, but try 640 across and 360 down",
    '{"bbox_2d": [600, 350, null, null]}',
    "click(start_box='')",
    '{"action": "terminate", "status": "success"}',
    "Action: finished(content='done')",
    'It is the button that says "Page not found".',
    "If you can't find the button, look next to the address bar.",
    "Is the button not visible on your screen?",
    "The only tab that is not shown in bold is Settings.",
    "It is the blue button; nothing else matches.",
    "The icon is not visible in the toolbar. However, I can see it in the sidebar.",
    "It is not in the menu but in the toolbar.",
    "The link is not visible yet. I'll scroll down to find it.",
    "I don't see it in the header or the",
    "ツールバーにはありませんが、サイドバーの下部にあります。",
    "我没有看到您上传的图片，请重新发送。",
    "The image could not be displayed.",
    "Model not found in the list of deployments.",
    '{"x": 640, "y": null}',
    '{"error_found": false}',
    '{"visible": true, "location": "top right", "matches": []}',
    '{"found": true, "x": 0, "y": 0}',
]
each_action = pytest.mark.parametrize("action", ["click", "drag"])


def read(reply, action="click", stop="end"):
    return read_answer(reply, stop, FRAME, action=action)


@each_action
def test_these_say_that_nothing_fits(action):
    assert [reply for reply in ABSENT if read(reply, action).reason != SAYS_ABSENT] == []


@each_action
def test_these_do_not(action):
    assert [reply for reply in OTHERS if read(reply, action).reason == SAYS_ABSENT] == []
    assert read("There is no such", action, stop="length").reason != SAYS_ABSENT
    assert read("I can't find that.", action, stop="refusal").reason != SAYS_ABSENT


@pytest.mark.parametrize("hedge", ["There is no such button.", "I can't find it.", "没有找到。"])
def test_a_hedge_and_then_an_answer_is_that_answer(hedge):
    assert read(f"{hedge} The nearest is Export: click(1, 2)").point == (1, 2)
    assert read(f"{hedge} Drag from (1, 2) to (3, 4).", "drag").action.path == ((1, 2), (3, 4))
