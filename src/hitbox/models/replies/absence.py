"""Knows the words in which a model says that what was asked for is not on the screen."""

import re

from hitbox.models.replies.choosing import without_quoted_names

_NOT = r"""(?:\bnot|n't|\bcannot|\bno\ longer|\bunable|\bfailed)
    (?:\ (?:able|to|be|been|seem|appear|currently|actually|really|anywhere)){0,4}+"""
_THE_SCREEN = r"""(?:the|this|that|your|any)\ (?:[a-z]++\ ){0,2}?
    (?:screen(?:shot)?|image|picture|page|window|view|interface|ui|list|menu|table|text|document
    |toolbar|sidebar|dialog|panel|paragraph|sheet|form|folder)\b"""
_ON_THE_SCREEN = rf"(?:on|in)\ {_THE_SCREEN}"

# The thing that is missing follows these words, as in "I can't find a Save button".
_BEFORE_THE_THING = (
    rf"{_NOT}\ (?:find(?:ing)?|locate|see(?:ing)?|spot|identify|detect|(?:look\ like|think)\ there)",
    r"\bthere(?:\ (?:is|are|was)|'s|\ (?:appears?|seems?)\ to\ be)(?:\ [a-z]+ly)?\ no(?:t|ne|thing)?",
    rf"\bthere\ (?:is|are|does|do)\ ?{_NOT}",
    r"\b(?:see|finds?|found|contains?|shows?|(?:screen|screenshot|image|page)\ has)\ no(?:thing)?",
    rf"{_THE_SCREEN}[^.,;\n]{{0,24}}?"
    rf"(?:{_NOT}\ (?:contain|show|have|include|display)|\ has\ no|\ lacks)",
    r"\b(?:no\ such|(?:no|zero)\ match(?:es|ing)?|but\ no(?=\ ))",
)
_NO_THING = r"""\ (?:an?y?\ |the\ )?(?:doubt|need|reason|problems?|issues?|errors?[.,]
    |way|much|idea|other|else|wrong|why|how|what\ you|whether|if|clearly|well|enough|ability|access
    |permission|people|person|individuals?|faces?|eyes|more|further|its|ambiguity|difference
    |(?:exact\ |precise\ |pixel\ )*+coordinates|(?:visible\ )?(?:label|text|caption)\ on\ it
    |to\ do|(?:it|that|them)\ (?:precisely|exactly|clearly|with\ certainty))\b"""

# These need nothing after them, as in "The Save button is not visible".
_WHOLE = (
    rf"""(?:{_NOT}|\bnowhere)\ (?:found|located(?!\ at)|present|visible|shown|displayed|seen|listed
        |detected|exists?|(?:t?here|anywhere)(?=[.,;]|\Z)|on.?screen|among
        |(?:available\ )?(?:on|in|part\ of)\ {_THE_SCREEN})""",
    rf"{_NOT}\ think\ [^.,;\n]{{0,40}}?\ (?:is|are)\ (?:here|present|visible|{_ON_THE_SCREEN})",
    r"\bnone\ of\ (?:them|these|those)\ (?:is|are)",
    r"\b(?:is|are|be|element|target)\ (?:missing|absent|nowhere|infeasible)",
    rf"""(?:^|[.,;:"]\ ?|\b(?:but|and|so)\ )
        (?:no(?!\ (?:doubt|other|errors?|problems?)\b)|nothing|none|neither)\ [^.,;\n]{{0,60}}?
        \b(?:found|visible|present|shown|detected|exists?|appears?|match(?:es)?|fits?|corresponds?
        |here|{_ON_THE_SCREEN})""",
    rf"""(?:impossible|{_NOT}\ (?:possible|feasible|done|completed|performed|carried\ out))
        \ (?:on|in|with|from)\ {_THE_SCREEN}""",
)
_CHINESE = r"""(?:[没沒][有能]?|未能?|[无無]法|不能)(?:在[^,.]{1,20})?
        (?:找到|[发發][现現]|看[到见見]|定位|[检檢][测測]到|[显顯]示|出[现現]|包含)
    |[找看]不[到见]|不存在|不可[见見]|未[见見]|不包含|不在[^,.]{0,6}(?:屏幕|[图圖]|界面|[页頁]面)
    |(?:[中上里裡]|屏幕|界面|[页頁]面)[并並]?(?:[没沒]有|[无無](?!法))(?!问题|其他|错误)
    |(?:[没沒]有|[无無])(?:[该該此]|[这這][个個样樣]|符合|匹配|相[关關应應]|[对對][应應]|名[为為])"""
_JAPANESE = r"""(?:見つか[りら]|見当た[りら]|存在し|(?:表示され|含まれ)てい
        |(?:見つけ|確認|特定)(?:られ|(?:す?ることが)?でき))(?:ません|ない|なかった)
    |[はが]ありません|該当(?:なし|無し)"""
_KOREAN = r"찾을\ 수\ 없|보이지\ 않|존재하지\ 않|[이가은는]\ 없습니다"
_EUROPEAN = r"""(?:gibt(?:\ es)?|sehe|finde)\ kein(?:en?)?
    |nicht\ (?:finden|gefunden|vorhanden|sichtbar)
    |ne\ (?:trouve|vois|contient)\ (?:pas|aucune?)|n'(?:y\ a|existe)\ (?:pas|aucune?)|introuvable
    |no\ (?:hay|existe|veo|encuentro|aparece|se\ encuentra|puedo\ encontrar)
    |não\ (?:há|existe|vejo|encontr[a-z]++)|non\ (?:c'è|esiste|vedo|trovo|è\ presente)
    |не\ (?:найден\w?|вижу|могу\ найти)|отсутствует|нет\ так\w++"""
_ABSENT = re.compile(
    rf"""(?:{"|".join(_BEFORE_THE_THING)})\b(?!{_NO_THING})(?<!\bno\Z)
    |(?:{"|".join(_WHOLE)})\b|{_CHINESE}|{_JAPANESE}|{_KOREAN}|\b(?:{_EUROPEAN})\b""",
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


def finds_nothing(answer: str) -> bool:
    text = without_quoted_names(answer)
    elsewhere = _PLACES_IT.search(text) and not _NOT_IN_SIGHT.search(text)
    return _ABSENT.search(text) is not None and not (elsewhere or _WILL_NOT.search(text))
