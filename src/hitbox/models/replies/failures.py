"""Knows what a fault leaves in place of a click: an error text, an empty shell, a broken place."""

import re

_SHORT = 100  # characters; a longer error may quote the prompt, which speaks of the screen too

_SURE = r"<(?:!doctype html|\?xml |(?:html|head|body|h1)[> ])|traceback \(most recent|\[LMMS_EVAL_"
_WHOSE = r"(?:(?:an|api|http|request|server|connection|internal|upstream|proxy) ){0,2}"
_ERROR_STARTS = (
    r"(?:batch|request) failed|failed to obtain answer",  # lmms-eval and VLMEvalKit
    r"\[\w{0,40}(?:error|failed)\]|\[object Object\]|http\S{0,4} [45]\d\d\b",
    rf"{_WHOSE}[\w.]{{0,80}}(?:error|exception|错误)(?: code| occurred)?\**"
    r"(?:\s?[:：]| [45]\d\d(?![\d,]))",
    r"""\[?\{\s*+["'](?:error["']\s*+:\s*+["'{]|object["']\s*+:\s*+["']error)""",
    r"""\[?\{\s*+["'](?:detail|err(?:or)?_?(?:code|msg|message)|status_?code)["']\s*+:\s*+"""
    r"""(?:[45]\d\d\b|["'][^"']*+["']\s*+\})""",
    r'data: ?\{"(?:id|choices|error)"',  # a stream that was passed on unread
)
_ERROR = re.compile(rf"(?i)[\s*⚠❌\ufe0f]{{0,16}}+(?:(?P<sure>{_SURE})|{'|'.join(_ERROR_STARTS)})")
_OF_THE_SCREEN = re.compile(
    r"""(?<![^\s"'])(?:button|icon|dialog|pop-?up|checkbox|drop-?down|slider|menu|tab|toolbar|sidebar
        |element(?!\ \d)|screen|(?:screenshot|page)\ shows
        |(?:in|on)\ (?:this\ page|\w+\ screenshot))(?![\w/-]|\.\w)  # but not in a path
    |按[钮鈕]|[图圖][标標]|对话框|元素|屏幕|界面|菜单""",
    re.IGNORECASE | re.VERBOSE,
)

_ERROR_WORDS = re.compile(
    r"""\b(?:\w*error|\w*exception|fail(?:ed|ure)|timed?[ -]?out|rate.?limit\w*|quota|overloaded
        |unavailable|unauthori[sz]ed|forbidden|denied|gateway|upstream|api.?key|out\ of\ memory
        |try\ again|retry|too\ many\ requests|(?:server|service|system)\ (?:is\ )?(?:busy|down)
        |at\ capacity|high\ demand|maintenance|went\ wrong|connection\ (?:refused|reset|closed)
        |context\ (?:length|window)|insufficient|bad\ request|[45]0\d\W{1,3}(?:page\ )?not\ found
        |(?:model|endpoint)\ .{0,80}(?:not\ found|not\ exist|loading)|deadline|exceeded|exhausted
        |(?:request|response|content)\ (?:was\ )?(?:blocked|filtered|rejected)|request.?id)\b
    |错误|錯誤|失败|失敗|超时|异常|繁忙|稍后|稍後|余额|额度|限流|频繁|不可用|无可用
    |无效|エラー|再試行|利用できません|오류|실패|초과|다시\ 시도
    |[Оо]шибк|недоступ|[Пп]овторите|[Пп]ревышен
    |\b(?:erreur|erro|errore|\w*fehler|indispon[ií]|réessay|riprov|erneut|überlastet
        |(?:zu\ viele|trop\ de|demasiadas)\ (?:anfr|requ|solic)|int[eé]nt\w+\ de\ nuevo
        |tente\ novamente|servidor|serveur)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_NO_IMAGE_WORDS = re.compile(
    r"""\b(?:no|(?:\w{0,5}n[o'’]t(?:\ able\ to)?|unable\ to)\ (?:see|view|access|process|receive)
        (?:\ an?y?|\ the)?)\ (?:image|screenshot|picture)s?\b(?!\ (?:of|icon|button|file|tool
            |clearly|well|thumbnail|named|called|label+ed|matching|element|option
            |tab|menu|link|upload\ [a-z]++)\b)
    |(?:n[o'’]t|unable\ to)\ (?:see|view|access)
        \ (?:your\ screen|the\ screen\b(?!\ [a-z])|anything[.,])
    |\b(?:image|screenshot|picture)\ (?:(?:you\ )?\w++\ )?(?:is|was|(?:appears|seems)(?:\ to\ be)?)
        \ (?:\w+ly\ )?(?:blank|black|empty|corrupt|missing|not\ (?:provided|attached|included))
    |n[o'’]t\ (?:attach|includ|upload|provid|shar|sen[dt])\w{0,3}\ (?:me\ )?(?:an?y?|the)
        \ (?:image|screenshot|picture)\b(?!\ of)|\b(?:no|see\ an?y?)\ attachments?[.,]
    |\b(?:image|screenshot|picture)\ (?:did\ ?n[o'’]t|failed\ to|could\ ?n[o'’]t\ be)
        \ (?:load|come|arrive|upload|display)|\A(?:the\ )?(?:image|screenshot)\ not\ found
    |\bno\ (?:image|screenshot)\ file|(?:图片|图像|截图)[是为]?(?:空白|全黑|加载失败)
    |画像(?:[はが](?:見|あり|添付|表示)|を確認できま?せ)
    |이미지[가를]\ (?:없|찾|볼|보이)|kein\ (?:bild|screenshot)\b
    |(?:pas\ d'|aucune\ )(?:image|capture)|pas\ l'image|(?:ninguna|veo\ la|hay)\ (?:imagen|captura)
    |(?:nenhuma|vejo\ a|há)\ imagem|(?:nessuna\ |vedo\ l')immagine|вижу\ изображени
    |\btext-(?:only|based)\ (?:model|AI)
    |(?:(?:没有|未|请|无法)(?:上传|提供|收到|看到|查看)|看不到)
        (?:任何|[您你]?(?:上传|提供|发送)?的)?(?:图片|图像|截图)(?![中里上])
    |\b(?:provide|upload|attach|share)\ (?:the|an?)\ (?:image|screenshot)\b
        (?!\ (?:that|which|where|with|showing|containing)\b)""",
    re.IGNORECASE | re.VERBOSE,
)

HOLDER = r"(?:points?|b?box(?:es)?|coord(?:inate)?s?|position|element|det|answer)(?:_2d|_start)?"
_SHELL = re.compile(
    rf"""(?:click|\btap)\((?:[\s,"'(\[=]|<[|/\w]++>|\b\w{{1,12}}+=){{0,24}}+[)\]]  # click(x=, y=)
    |<\|?{HOLDER}\|?>[\s,()\[\]]*+<                                          # <point></point>
    |\b{HOLDER}["']?\ ?[:=]\ ?(?:[(\["'][\s,(\[]*+[)\]"'](?!\w)|[,}}\t]|\Z)  # "bbox": []
    |\b[xy]["']?[:=]\ ?(?:""|''|[,)}}]) | [(\[]\ ?,[\ ,]*+[)\]]               # x="" and (,)""",
    re.VERBOSE,
)
_EMPTY_END = re.compile(  # drag(start_box='') and point1:,
    r"""(?:drag|swipe)(?:to)?\([\s,()\[\]]*\)|(?:start|end|point|coordinate)\w{0,12}+["']?[:=]\ ?
    (?:(?:[(\[,\ ]|<[|/\w]++>)*+[)\]\t]|["'](?:[(\[,\ )\]=]|<[|/\w]++>)*+["']|,?\Z)""",
    re.VERBOSE,
)
_NOT_A_PLACE = re.compile(
    r"""(?:click|tap)\((?:[a-z_='"<>(\[]{0,24}?x(?:=x)?1?,?\ ?y(?:=y)?1?\b  # the prompt's own form
        |["'][^\d"']{1,60}+["']\))                                          # click("Save")
    |(?<![\w.,])(?:\d++(?:[.:/-]\d++){2,}+|\d\d?:\d\d|\d++-\d++             # dates, times, ranges
        |\d++\ ?[x×]\ ?\d++(?=.)|(?<![(\[])(?:\d\d?,\ )?(?:19|20)\d\d\b     # sizes, years
        |[v$€£¥]\d[\d.,]*+|(?<=[a-z]\ )\d{1,3}(?:,\d{3})++|\d++\.\d\d\b(?<!\b0\.\d\d)) # amounts""",
    re.VERBOSE,
)
_PLACE = re.compile(
    r"""[(\[{]\s*+[-+]?[\d.]++[\s,;]++(?:[-+]?[\d.]|null|none|[xy]\d)              # [640, null
    |(?<![\d.])(?:\d\d|\d\.\d)[\d.]*+(?:[^\w\n]{1,4}|x)\d[\d.]++(?![a-z]|,?\ (?:and|or)\ \d)
    |(?<![\d.])\d{3,4}+(?:\.\d++)?(?!\ (?:and|of|to|or)\ \d)[^\d.]{1,24}+\d{3}     # 640 by 360
    |<\|?[a-z_]{1,20}+\d++\|?>\s*+<\|?[a-z_]{1,20}+\d                              # <x_64><y_36>
    |\b(?:[xy](?:\d|_?m(?:in|ax))?|left|top)["']?\ ?[:=]\ ?["']?-?\d               # x=640
    |(?:click|\btap)(?:\w{0,12}+\(|["']\s*+[,}])                                   # click(""",
    re.VERBOSE,
)


def is_error_text(reply: str) -> bool:
    """Tells whether a reply starts as no answer does, so that its numbers are no click."""
    error = _ERROR.match(reply)
    return bool(error and (error["sure"] or len(reply) > _SHORT or not speaks_of_the_screen(reply)))


def has_error_words(text: str) -> bool:
    return _ERROR_WORDS.search(text) is not None


def saw_no_image(text: str) -> bool:
    return _NO_IMAGE_WORDS.search(text) is not None


def speaks_of_the_screen(reply: str) -> bool:
    """A model may tell of an error dialog, or of a missing button. A server knows of neither."""
    return _OF_THE_SCREEN.search(reply) is not None


def is_stripped(answer: str) -> bool:
    """Tells whether the answer has the shell of a click, a point or a box, with nothing in it."""
    return _SHELL.search(answer) is not None


def is_stripped_drag(answer: str) -> bool:
    return is_stripped(answer) or _EMPTY_END.search(answer) is not None


def seems_a_place(answer: str) -> bool:
    """Tells whether the answer has an attempt at a click, or numbers that may be coordinates."""
    return _PLACE.search(_NOT_A_PLACE.sub("n", answer)) is not None
