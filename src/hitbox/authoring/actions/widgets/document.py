"""Editable text, in which the browser itself selects and places the caret."""

import re
from collections.abc import Callable

from hitbox.authoring.actions.tasks import NUMBERS, Place, Question, Setting, Task, Widget
from hitbox.authoring.actions.words import words
from hitbox.authoring.drawing.fonts import MONO

State = list[str]  # the text before the selection, in it, and after it
WORD = r"[A-Za-z]+"
NAME = r"\b[a-z]{5,}\b"  # a word that is long enough to look for
BREAK = "\n\n"


class Document(Widget):
    name = "document"

    def __init__(self, setting: Setting, mono: bool = False) -> None:
        super().__init__(setting)
        rng = self.rng
        self.font = MONO if mono else self.theme.font
        self.size = rng.choice((14, 15, 16) if mono else (15, 16, 17, 18))
        self.line = round(self.size * rng.uniform(1.4, 1.75))
        self.padding = rng.randrange(16, 40)
        letters = (self.width - 2 * self.padding) / (self.size * (0.64 if mono else 0.54))
        lines = (self.height - 32) // self.line
        most = max(lines / (85 / letters + 0.6), 2)
        sentences, unused = self.deal(rng.choice(words().prose), min(most, 12))
        self.paragraphs: list[list[str]] = []
        while sentences:
            taken = len(sentences) if len(sentences) < 5 else rng.choice((2, 3))
            self.paragraphs.append(sentences[:taken])
            sentences = sentences[taken:]
        self.text = BREAK.join(map(" ".join, self.paragraphs))
        self.unused = " ".join(unused)
        self.forms = {
            "select_text": [self.phrase, self.span, self.words_beside, self.sentence],
            "caret": [self.beside_word, self.beside_word, self.in_word, self.paragraph_edge],
        }

    def phrase(self) -> Question:
        pattern = rf"(?<= )(?=((?:{WORD} ){{{self.rng.randrange(1, 5)}}}{WORD}) )"
        found = self.rng.choice(list(re.finditer(pattern, self.text)))
        say = self.wording(
            'Select the text "{}".', 'Highlight the words "{}".', 'Drag to select just "{}".'
        )
        task = self._selection(say(found[1]), *found.span(1), lambda _, text, __: text == found[1])
        return Question([task], {found[1]: re.findall(pattern, self.unused)})

    def span(self) -> Question | None:
        first, last = sorted((self._word(), self._word()), key=re.Match.start)
        if first.start() == last.start():
            return None
        say = self.wording(
            'Select the text from "{}" through "{}", including both words.',
            'Highlight everything from the start of "{}" to the end of "{}".',
            'Select the passage that begins with the word "{}" and ends with the word "{}".',
        )
        task = self._selection(
            say(first[0], last[0]),
            first.start(),
            last.end(),
            lambda _, text, __: text.startswith(first[0]) and text.endswith(last[0]),
        )
        return self._about([task], first[0], last[0])

    def words_beside(self) -> Question | None:
        number = self.rng.choice((2, 3, 4))
        run = rf"(?:{WORD} ){{{number - 1}}}{WORD}"
        if not (runs := list(re.finditer(rf"\b(?=({run}) ({NAME}) ({run}) )", self.text))):
            return None
        found = self.rng.choice(runs)
        name = found[2]
        say = self.wording(
            'Select the {} words immediately {} "{}".',
            'Highlight only the {} words that come just {} the word "{}".',
            'Drag to select the {} words directly {} "{}".',
        )

        def twin(side: str, group: int) -> Task:
            def fits(before: str, text: str, after: str) -> bool:
                beside = after.startswith(name) if side == "before" else before.endswith(name)
                return beside and re.fullmatch(run, text) is not None

            instruction = say(NUMBERS[number], side, name)
            return self._selection(instruction, *found.span(group), fits, side)

        return self._about([twin("before", 1), twin("after", 3)], name)

    def sentence(self) -> Question:
        """A sentence may be selected with or without its full stop."""
        paragraph = self.rng.choice(self.paragraphs)
        name = self.rng.choice(re.findall(NAME, " ".join(paragraph)))
        say = self.wording(
            'Select the {} sentence of the paragraph that contains "{}".',
            'Highlight the whole {} sentence in the paragraph with the word "{}".',
        )

        def twin(which: str, index: int) -> Task:
            def is_done(state: State) -> bool:
                wanted = self._paragraph_with(name).removesuffix(".").split(". ")[index]
                return state[1].strip(" ").removesuffix(".") == wanted

            start = self.text.index(paragraph[index])
            end = start + len(paragraph[index])
            places = self._gap(start, start), self._gap(end - 1, end)
            return Task(say(which, name), *places, is_done, which)

        return self._about([twin("first", 0), twin("last", -1)], name)

    def beside_word(self) -> Question:
        found = self._word()
        name = found[0]
        say = self.wording(
            'Place the caret immediately {} the word "{}", with no space between.',
            'Click to put the text cursor directly {} "{}", touching the word.',
            'Put the insertion point just {} the word "{}", with no space between.',
        )
        before = _caret(say("before", name), found.start(), "", name, "before")
        return self._about(
            [before, _caret(say("after", name), found.end(), name, "", "after")], name
        )

    def in_word(self) -> Question | None:
        found = self._word()
        name = found[0]
        index = self.rng.randrange(1, len(name) - 1)
        if name.count(letter := name[index]) > 1:
            return None
        say = self.wording(
            'Place the caret just {} the letter {} in the word "{}".',
            'Click to put the text cursor immediately {} the letter {} of "{}".',
        )
        head, _, tail = name.partition(letter)
        offset, shown = found.start() + index, f"'{letter}'"
        twins = [
            _caret(say("before", shown, name), offset, head, letter + tail, "before"),
            _caret(say("after", shown, name), offset + 1, head + letter, tail, "after"),
        ]
        return self._about(twins, name)._replace(
            suits=lambda spare: spare.count(letter) == spare[1:-1].count(letter) == 1
        )

    def paragraph_edge(self) -> Question:
        found = self._word()
        name, paragraph = found[0], self._paragraph_with(found[0])
        start = self.text.rfind("\n", 0, found.start()) + 1
        end = (self.text + "\n").find("\n", found.end())
        say = self.wording(
            'Place the caret at the very {} of the paragraph that contains "{}".',
            'Click to put the text cursor at the {} of the paragraph with the word "{}".',
        )
        twins = [
            _caret(say("start", name), start, "", paragraph, "start"),
            _caret(say("end", name), end, paragraph, "", "end"),
        ]
        return self._about(twins, name)

    def _word(self) -> re.Match[str]:
        return self.rng.choice(list(re.finditer(rf"{NAME}(?= )", self.text)))

    def _paragraph_with(self, name: str) -> str:
        return next(each for each in self.text.split(BREAK) if re.search(rf"\b{name}\b", each))

    def _about(self, tasks: list[Task], *names: str) -> Question:
        return Question(tasks, dict.fromkeys(names, re.findall(NAME, self.unused)))

    def _selection(
        self,
        instruction: str,
        start: int,
        end: int,
        fits: Callable[[str, str, str], bool],
        relation: str | None = None,
    ) -> Task:
        def is_done(state: State) -> bool:
            cuts_a_word = re.search(r"\w\|\w", "|".join(state))
            return not cuts_a_word and fits(*(part.strip(" ") for part in state))

        return Task(instruction, self._gap(start, start), self._gap(end, end), is_done, relation)

    def _gap(self, first: int, last: int) -> Place:
        """Takes in a space on either side, since it does no harm at the end of a selection."""
        first -= self.text[:first].endswith(" ")
        return ("offsets", first, last + self.text.startswith(" ", last))


def _caret(instruction: str, offset: int, behind: str, ahead: str, relation: str) -> Task:
    def is_done(state: State) -> bool:
        before, selected, after = state
        return not selected and before.endswith(behind) and after.startswith(ahead)

    return Task(instruction, ("offsets", offset, offset), None, is_done, relation)
