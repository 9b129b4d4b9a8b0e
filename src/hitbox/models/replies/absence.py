"""Knows the words in which a model says that what was asked for is not on the screen."""

import re

from hitbox.models.replies.choosing import without_quoted_names

_NOT = r"""(?:\bnot|n't|\bcannot|\bno\ longer|\bunable|\bfailed)
    (?:\ (?:able|to|be|been|seem|appear|currently|actually|really|anywhere)){0,4}+"""
_THE_SCREEN = r"""(?:the|this|that|your|any)\ (?:[a-z]++\ ){0,2}?
    (?:screen(?:shot)?|image|picture|page|window|view|interface|ui|list|menu|table|text|document
    |toolbar|sidebar|dialog|panel|paragraph|sheet|form|folder)\b"""
_ON_THE_SCREEN = rf"(?:on|in)\ {_THE_SCREEN}"
_OPENS = r"""(?:^|[:"]\ ?|\b(?:but|and|so)\ )"""  # a clause

# The thing that is missing follows these words, as in "I can't find a Save button".
_BEFORE_THE_THING = (
    rf"{_NOT}\ (?:find(?:ing)?|locate|see(?:ing)?|spot|identify|detect)",
    rf"{_NOT}\ (?:look\ like|think)\ there|\bthere\ (?:is|are|does|do)\ ?{_NOT}",
    r"""\bthere(?:\ (?:is|are|was)|'s|\ (?:appears?|seems?)\ to\ be)(?:\ [a-z]+ly)?
        \ no(?:t|ne|thing)?""",
    r"""\b(?:see|finds?|found|contains?|shows?|offers|(?:screen|screenshot|image|page)\ has)
        \ no(?:thing)?""",
    rf"{_THE_SCREEN}[^.,;\n]{{0,24}}?"
    rf"(?:{_NOT}\ (?:contain|show|have|include|display)|\ has\ no|\ lacks)",
    r"\b(?:no\ such|(?:no|zero)\ match(?:es|ing)?|but\ no(?=\ ))",
)
_NO_THING = r"""\ (?:an?y?\ |the\ )?(?:doubt|need|reason|problems?|issues?|errors?[.,]
    |way|much|idea|other|else|wrong|why|how|what\ you|whether|if|clearly|well|enough|ability|access
    |permission|people|person|individuals?|faces?|eyes|more|further|its|ambiguity|difference
    |question(?!\ mark)|(?:exact\ |precise\ |pixel\ )*+coordinates
    |(?:visible\ )?(?:label|text|caption)\ on\ (?:it|the\ (?:icon|button))
    |to\ do|(?:it|that|them)\ (?:precisely|exactly|clearly|with\ certainty))\b"""

# These need nothing after them, as in "The Save button is not visible".
_WHOLE = (
    rf"""(?:{_NOT}|\bnowhere)\ (?:found|located(?!\ at)|present|visible|shown|displayed|seen|listed
        |detected|exists?|(?:available\ )?t?here(?=[.,;]|\Z)|on.?screen
        |among|one\ of|(?:available\ |occur\ )?(?:on|in|part\ of)\ {_THE_SCREEN})""",
    r"(?:\bnot|n't)\ (?:appear\ |seen?\ )?anywhere",
    rf"{_NOT}\ think\ [^.,;\n]{{0,40}}?\ (?:is|are)\ (?:here|present|visible|{_ON_THE_SCREEN})",
    r"""\b(?:is|are|be|element|target)\ (?:missing(?!\ its)|absent|nowhere|infeasible
        |off.?screen|outside\ (?:of\ )?the\ visible)""",
    rf"""{_OPENS}(?:no|nothing|none|neither)\ (?!(?:doubt|other|else|errors?|problems?)\b)
        [^.,;\n]{{0,60}}?\b(?:found|visible|present|shown|detected|exists?|appears?|match(?:es)?
        |fits?|corresponds?|here|{_ON_THE_SCREEN})""",
    rf"""{_OPENS}(?:none\ of|neither)\ (?:[a-z]++\ ){{0,3}}?
        (?:is|are|has|have|contains?|shows?|offers?|looks?\ like|resembles?)""",
    rf"""(?:impossible|{_NOT}\ (?:possible|feasible|done|completed|performed|carried\ out))
        \ (?:on|in|with|from)\ {_THE_SCREEN}""",
)
_CHINESE = r"""(?:[没沒][有能]?|未能?|[无無]法|不能)(?:在[^,.]{1,20})?
        (?:找到|[发發][现現]|看[到见見]|定位|[检檢][测測]到|[显顯]示|出[现現]|包含)
    |[找看]不[到见]|不存在|不可[见見]|未[见見]|不包含|不在[^,.]{0,6}(?:屏幕|[图圖]|界面|[页頁]面)
    |(?:[中上里裡]|屏幕|界面|[页頁]面)[并並]?(?:[没沒]有|[无無](?!法))(?!问题|其他|错误)
    |(?:[没沒]有|[无無])(?:[该該此]|[这這][个個样樣]|符合|匹配|相[关關应應]|[对對][应應]|名[为為]
        |\ ?")"""
_JAPANESE = r"""(?:見つか[りら]|見当た[りら]|存在し|(?:表示され|含まれ)てい
        |(?:見つけ|確認|特定)(?:られ|(?:す?ることが)?でき))(?:ません|ない|なかった)
    |(?<!問題)[はが](?:ありません|ないよう)|該当(?:なし|無し)"""
_KOREAN = r"찾을\ 수\ 없|보이지\ 않|존재하지\ 않|[이가은는]\ 없습니다"
_EUROPEAN = r"""(?:gibt(?:\ es)?|sehe|finde)\ kein(?:en?)?
    |nicht\ (?:finden|gefunden|vorhanden|sichtbar)
    |ne\ (?:trouve|vois|contient)\ (?:pas|aucune?)|n'(?:y\ a|existe)\ (?:pas|aucune?)|introuvable
    |no\ (?:hay|existe|veo|encuentro|aparece|se\ encuentra|puedo\ encontrar)
    |não\ (?:há|existe|vejo|encontr[a-z]++)|non\ (?:c'è|esiste|vedo|trovo|è\ presente)
    |не\ (?:найден\w?|вижу|могу\ найти)|отсутствует|нет\ так\w++"""
_ABSENT = re.compile(
    rf"""(?:{"|".join(_BEFORE_THE_THING)})\b(?!{_NO_THING})
    |(?:{"|".join(_WHOLE)})\b|{_CHINESE}|{_JAPANESE}|{_KOREAN}|\b(?:{_EUROPEAN})\b""",
    re.VERBOSE | re.MULTILINE,
)

# With any of these, the words above are about something other than what is on the screen.
_WILL_NOT = re.compile(
    r"""\b(?:as\ an\ ai|language\ model|guidelines|(?:un)?ethical|illegal|harmful
    |against\ (?:[a-z]++\ ){1,2}polic|will\ not\ (?:help|assist|do)|not\ (?:allowed|permitted)
    |(?:cannot|can't|unable\ to|not\ able\ to)\ (?:help|assist|comply)\b
    |too\ (?:blurry|small|dark|low)|low.resolution|not\ sure|unsure|your\ message|attached\ file)
    |作为一?个?(?:ai|人工智能)|违[反法规]|[无不][法能](?:协助|帮)|模糊""",
    re.VERBOSE,
)

_CLAUSE_BREAK = re.compile(r"(?<=[.,;?!\n]) *+|(?=\bbut\b)")
# A condition or a question states nothing, and "the row that is not shown" picks out a row.
_UNSTATED = re.compile(
    r"""(?:\b(?:(?<!as\ )if|in\ case|unless|whether
        |the\ (?:[a-z]++\ ){1,3}(?:where|(?:that|which)\ (?:is|are|does|do)(?:n't)?))\b|如果)
    [^:]*+|^(?:is|are|does|do)\ .*\?$""",
    re.VERBOSE,
)
_OF_THE_WHOLE_SCREEN = re.compile(
    r"\b(?:such|anywhere|nowhere|screen(?:shot)?|th(?:e|is) (?:image|picture|page|window))\b"
)
# These two are about what follows the clause that denies.
_PLACES_IT = re.compile(
    r"""\bit(?:'s|\ is|\ sits|\ should\ be)
        \ (?:located\ |visible\ )?(?:the|in|on|at|near|next\ to|beside|above|below|under)\b
    |\bi\ (?:can\ |do\ )?(?:see|found)\ it\b|^but\ (?:in|on|at)\ the\b[^,]*+$
    |^but\ the\ (?!only|closest|nearest).{1,60}?\ is\ the\b
    |^(?:so\ |but\ )?(?:click|tap|press|use)\ (?:on\ )?the\b|^(?:但它?在|而是)|就是|にあります""",
    re.VERBOSE,
)
_GOES_ON_LOOKING = re.compile(
    r"\b(?:let me|let's|i'll|i (?:will|should|need to)) (?:now )?(?:look|check|scroll|search)"
)
_BREAKS_OFF = re.compile(r"(?:\b(?:the|and|but|or|no)|[,:])\Z")


def finds_nothing(answer: str) -> bool:
    """Tells whether a clause denies that the target is there, and no later one takes that back."""
    text = without_quoted_names(answer)
    if _WILL_NOT.search(text):
        return False
    denied = everywhere = False
    for clause in _CLAUSE_BREAK.split(text):
        if _ABSENT.search(_UNSTATED.sub("", clause)):
            denied, everywhere = True, everywhere or bool(_OF_THE_WHOLE_SCREEN.search(clause))
        elif denied and _GOES_ON_LOOKING.search(clause):
            denied = everywhere = False
        elif denied and not everywhere:
            denied = not _PLACES_IT.search(clause)
    return denied and not _BREAKS_OFF.search(text)
