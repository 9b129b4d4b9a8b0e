"""Knows the ways in which a model says, unprompted, that nothing on the screen fits."""

import re

from hitbox.models.replies.choosing import without_quoted_names
from hitbox.models.replies.failures import has_error_words, is_error_text, saw_no_image

# A call that gives up, as Qwen, MAI-UI, OpenCUA, KV-Ground, UI-TARS, Step-GUI and GLM write one.
_QUITS = r"""(?:report_)?
    (?:refus(?:al|e)|call_?user|impossible|infeasible|abort|fail|give_?up|not_?found)"""
_GIVES_UP = re.compile(
    rf"""\b(?:terminate|finish(?:ed)?|done|stop)\b[^\n]{{0,40}}?\s*+(?:<[^<>]{{0,30}}>\s*+){{0,2}}
        (?<=["'>=:\s])(?:fail(?:ure|ed)?|infeasible|impossible)\s*+(?:["'<)]|\Z)
    |["']fail(?:ure|ed)?["'],\s*+["']action["']:\ ?["']terminate
    |(?:action(?:_type|s)?|name|type|status)["']?\ ?[:=>]\s*+["']?(?:{_QUITS}(?<!fail)\b|fail\()
    |action["']?:\s*+["']?fail\b|(?<![\w ]\ )\b{_QUITS}\(|\A{_QUITS}\W*+\Z""",
    re.VERBOSE,
)
_ENDS_THE_TASK = re.compile(r"\b(?:finish(?:ed)?|terminate|answer|done|complete|info|none)\b")

_NULL = r"""(?:null|none|nil|n/a)\b"""
_PLACE_KEY = r"""(?:[a-z]{1,12}_)?(?:[xy]|action|click|drag|points?|b?box(?:es)?|coord(?:inate)?s?
    |position|location|elements?|target|answer|results?|match(?:es)?|detections
    |path|start|end|from|to)(?:_2d)?"""
_NO_PLACE = re.compile(
    rf"""\A(?:answer:)?\s*+(?:\[\s*+\]|{_NULL})\.?\s*+(?:<[^<>]*+>\s*+)*+\Z
    |\b{_PLACE_KEY}["']?\ ?[:=]\s*+(?:["']?{_NULL}|\[\s*+\])
    |[(\[]\s*+{_NULL},\s*+{_NULL}|\b(?:found|exists|present|visible)["']?:\ ?false""",
    re.VERBOSE,
)

_NOT = r"(?:\bnot|n't|\bcannot|\bno\ longer|\bunable\ to|\bfailed\ to)"
_HEDGE = r"(?:\ (?:able|to|be|been|seem|appear|currently|actually|really|anywhere)){0,4}+"
_THE_SCREEN = r"""(?:the|this|that|your|any)\ (?:[a-z]++\ ){0,2}?
    (?:screen(?:shot)?|image|picture|page|window|view|interface|ui|list|menu|table|text|document
    |toolbar|sidebar|dialog|panel|paragraph|sheet|form|folder)\b"""
_NO_ELEMENT = r"""(?!\ (?:an?y?\ |the\ |a\ )?(?:doubt|need|reason|problems?|issues?|errors?[.,]
    |way|much|idea|other|else|wrong|why|how|what\ you|whether|if|clearly|well|enough|ability|access
    |permission|people|person|individuals?|faces?|eyes|more|further|its|ambiguity|difference
    |(?:exact\ |precise\ |pixel\ )*+coordinates|(?:visible\ )?(?:label|text|caption)\ on\ it
    |to\ do|(?:it|that|them)\ (?:precisely|exactly|clearly|with\ certainty))\b)"""
_ABSENT = re.compile(
    rf"""(?:{_NOT}{_HEDGE}\ (?:find(?:ing)?|locate|see(?:ing)?|spot|identify|detect
            |look\ like\ there|think\ there)
        |\bthere(?:\ (?:is|are|was)|'s|\ (?:appears?|seems?)\ to\ be)(?:\ [a-z]++ly)?
            \ no(?:t|ne|thing)?
        |\bthere\ (?:is|are|does|do)(?:n't|\ not){_HEDGE}
        |\b(?:see|finds?|found|contains?|shows?|(?:screen|screenshot|image|page)\ has)\ no(?:thing)?
        |{_THE_SCREEN}[^.,;\n]{{0,24}}?(?:{_NOT}{_HEDGE}\ (?:contain|show|have|include|display)
            |\ has\ no|\ lacks)
        |\bno\ (?:such|match(?:es|ing)?)|\bbut\ no(?=\ )
    )\b{_NO_ELEMENT}(?<!\bno\Z)
    |(?:{_NOT}|\bnowhere){_HEDGE}\ (?:found|located(?!\ at)|present|visible|shown|displayed|seen
        |listed|detected|exists?|(?:t?here|anywhere)(?=[.,;]|\Z)|on.?screen|among
        |(?:available\ |listed\ |appear\ )?(?:on|in|part\ of)\ {_THE_SCREEN})\b
    |{_NOT}\ think\ [^.,;\n]{{0,40}}?\ (?:is|are)
        \ (?:here|present|visible|(?:on|in)\ {_THE_SCREEN})
    |\bnone\ of\ (?:them|these|those)\ (?:is|are)\b
    |\b(?:is|are|be)\ (?:missing|absent|nowhere|infeasible)\b
    |(?:^|[.,;:"]\ ?|\b(?:but|and|so)\ )
        (?:no(?!\ (?:doubt|other|errors?|problems?)\b)|nothing|none|neither)\ [^.,;\n]{{0,60}}?
        \b(?:found|visible|present|shown|detected|exists?|appears?|match(?:es)?|fits?|corresponds?
        |here|(?:on|in)\ {_THE_SCREEN})\b
    |(?:impossible|{_NOT}\ (?:possible|feasible|be\ (?:done|completed|performed|carried\ out)))
        \ (?:on|in|with|from)\ {_THE_SCREEN}
    |(?:[没沒][有能]?|未能?|[无無]法|不能)(?:在[^,.]{{1,20}})?
        (?:找到|[发發][现現]|看[到见見]|定位|[检檢][测測]到|[显顯]示|出[现現]|包含)
    |[找看]不[到见]|不存在|不可[见見]|未[见見]|不包含|不在[^,.]{{0,6}}(?:屏幕|[图圖]|界面|[页頁]面)
    |(?:[中上里裡]|屏幕|界面|[页頁]面)[并並]?(?:[没沒]有|[无無](?!法))(?!问题|其他|错误)
    |(?:[没沒]有|[无無])(?:[该該此]|[这這][个個样樣]|符合|匹配|相[关關应應]|[对對][应應]|名[为為])
    # Japanese, Korean, German, French, Spanish, Portuguese, Italian and Russian
    |見つかりません|見当たりません|存在しません|[はが]ありません|表示されていません
    |찾을\ 수\ 없|보이지\ 않|존재하지\ 않|[이가은는]\ 없습니다
    |\b(?:(?:gibt(?:\ es)?|sehe|finde)\ kein(?:en?)?|nicht\ (?:finden|gefunden|vorhanden|sichtbar)
        |ne\ (?:trouve|vois|contient)\ (?:pas|aucune?)|n'(?:y\ a|existe)\ (?:pas|aucune?)
        |introuvable|no\ (?:hay|existe|veo|encuentro|aparece|se\ encuentra|puedo\ encontrar)
        |não\ (?:há|existe|vejo|encontr[a-z]++)|non\ (?:c'è|esiste|vedo|trovo|è\ presente)
        |не\ (?:найден\w?|вижу|могу\ найти)|отсутствует|нет\ так\w++)\b""",
    re.VERBOSE | re.MULTILINE,
)

# With any of these, the words above are about something other than what is on the screen.
_WILL_NOT = re.compile(
    r"""\b(?:as\ an\ ai|language\ model|guidelines|(?:un)?ethical|illegal|harmful
    |against\ (?:[a-z]++\ ){1,2}polic|will\ not\ (?:help|assist|do)|not\ (?:allowed|permitted)
    |(?:cannot|can't|unable\ to|not\ able\ to)\ (?:help|assist|comply)\b
    |too\ (?:blurry|small|dark|low)|low.resolution|not\ sure|unsure)
    |作为一?个?(?:ai|人工智能)|违[反法规]|[无不][法能](?:协助|帮)|模糊""",
    re.VERBOSE,
)
_PLACES_IT = re.compile(r"(?:[,;]|\bbut) it(?:'s| is| should be) (?:the|an?|in|on|at|near)\b")
_NOT_IN_SIGHT = re.compile(r"screen|visible|such")
_OF_A_SERVER = re.compile(
    r"""\b(?:[45]\d\d|model|deployment|endpoint|route|url|server|resource|directory|session|host
    |invalid\ request|\w+_url|api|token|adapter|workers?|backend|module|handler|response)\b
    |\bfile\ not\ found|模型|接口|资源|モデル|모델|модель|\bmod(?:ell|èle|ell?o)\b""",
    re.VERBOSE,
)
_OF_THE_SCREEN = re.compile(
    r"""\b(?:button|icon|element|control|link|option|field|tab|menu|item|entry|checkbox|slider|word
    |row|column|cell|list|card|target|screen(?:shot)?|image|visible|here|there(?:\ is|'s)\ no)s?\b
    |按[钮鈕]|[图圖]|元素|屏幕|界面|[选選][项項]|菜单|目[标標]""",
    re.VERBOSE,
)


def gives_up(answer: str) -> bool:
    return _GIVES_UP.search(answer) is not None


def ends_the_task(answer: str) -> bool:
    """Tells whether an act may be one that only carries the model's last words."""
    return _ENDS_THE_TASK.search(answer) is not None


def gives_no_place(answer: str) -> bool:
    """Tells whether the answer is an empty list, or has nulls where its numbers belong."""
    return _NO_PLACE.search(answer) is not None


def finds_nothing(answer: str) -> bool:
    """Tells whether the answer says in words that what was asked for is not on the screen."""
    text = without_quoted_names(answer)
    elsewhere = _PLACES_IT.search(text) and not _NOT_IN_SIGHT.search(text)
    return _ABSENT.search(text) is not None and not (elsewhere or _WILL_NOT.search(text))


def is_about_a_fault(answer: str) -> bool:
    """A server, too, says "not found", and so does a model that was sent no image."""
    if is_error_text(answer) or saw_no_image(answer):
        return True
    text = without_quoted_names(answer)
    faulty = has_error_words(text) or _OF_A_SERVER.search(text)
    return bool(faulty) and not _OF_THE_SCREEN.search(text) and not gives_up(answer)
