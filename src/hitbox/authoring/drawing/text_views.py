"""Main views that are mostly words."""

import keyword
import re

from hitbox.authoring.drawing import widgets
from hitbox.authoring.drawing.fonts import MONO
from hitbox.authoring.drawing.rect import Rect
from hitbox.authoring.drawing.sketch import Pen
from hitbox.authoring.drawing.vocabulary import Application, shuffled, vocabulary


def code(pen: Pen, rect: Rect, app: Application) -> None:
    theme = pen.theme
    advance = (pen.measure("m" * 41, font=MONO) - pen.measure("m", font=MONO)) / 40
    rows = rect.inset(0, 8).rows(1.65 * theme.text)
    pen.shape(pen.rng.choice(rows), theme.chrome)
    start = pen.rng.randint(1, 80)
    for number, (row, line) in enumerate(zip(rows, app.lines, strict=False), start):
        pen.text(row.take("left", 40, 18), str(number), theme.muted, align="right", font=MONO)
        for token in re.finditer(r"\w+|[^\w\s]+", line):
            called = line[token.end() :].startswith("(")
            hue = 1 if keyword.iskeyword(token[0]) else 3 if called else None
            place = row.copy()
            place.take("left", advance * token.start())
            pen.words(place, token[0], theme.colour(hue) if hue else None, font=MONO)
        if words := line.strip():
            row.take("left", advance * line.index(words))
            pen.add("text", row.take("left", advance * len(words)), label=words, unclear=True)


def inbox(pen: Pen, rect: Rect, app: Application) -> None:
    for row, person, subject in _people_and_things(pen, rect.rows(2 * pen.theme.row), app):
        pen.rule(row)
        _message(pen, row.inset(14, 8), person, subject)


def chat(pen: Pen, rect: Rect, app: Application) -> None:
    rect = rect.inset(14, 10)
    widgets.field(pen, rect.take("bottom", pen.theme.control, 6), "Write to the channel", None)
    for row, person, said in _people_and_things(pen, rect.rows(3 * pen.theme.text, 14), app):
        _message(pen, row, person, said)


def _people_and_things(pen: Pen, rows: list[Rect], app: Application) -> list[tuple[Rect, str, str]]:
    people = shuffled(pen.rng, vocabulary().people)
    return list(zip(rows, people, shuffled(pen.rng, app.things), strict=False))


def _message(pen: Pen, row: Rect, person: str, words: str) -> None:
    widgets.avatar(pen, row.take("left", 2.3 * pen.theme.text, 12), person)
    top = row.take("top", row.h / 2)
    time = f"{pen.rng.randint(8, 18)}:{pen.rng.randint(10, 59)}"
    pen.text(top.take("right", 60), time, pen.theme.muted, align="right")
    pen.text(top, person, weight=600)
    pen.text(row, words, pen.theme.muted)


def preferences(pen: Pen, rect: Rect, app: Application) -> None:
    theme = pen.theme
    rows = rect.centred(min(rect.w - 32, 720), rect.h - 24).rows(2 * theme.row, 6)
    for row, setting in zip(rows, shuffled(pen.rng, app.things), strict=False):
        name, _, purpose = setting.partition("/")
        pen.shape(row, theme.surface, theme.radius, theme.border)
        inner = row.inset(14, 8)
        widgets.switch(pen, inner)
        pen.text(inner.take("top", inner.h / 2), name, weight=600)
        pen.text(inner, purpose, theme.muted)


def table(pen: Pen, rect: Rect, app: Application) -> None:
    theme, rng = pen.theme, pen.rng
    records = [app.lines]
    for thing in shuffled(rng, app.things):
        units, price = rng.randint(2, 240), rng.randint(300, 19000) / 100
        records.append([thing, str(units), f"{price:.2f}", f"{units * price:,.2f}"])
    for number, row in enumerate(rect.rows(theme.row)):
        pen.shape(row.copy().take("left", 40 if number else row.w), theme.chrome)
        pen.rule(row)
        pen.text(row.take("left", 40), str(number + 1), theme.muted, align="centre")
        cells = row.tiles(120, row.h)
        for cell in cells:
            pen.shape(cell.take("left", 1), theme.border)
        values = records[number] if number < len(records) else []
        for index, (cell, value) in enumerate(zip(cells, values, strict=False)):
            align = "right" if index else "left"
            pen.text(cell.inset(8, 0), value, align=align, weight=400 if number else 600)


def board(pen: Pen, rect: Rect, app: Application) -> None:
    theme, rng = pen.theme, pen.rng
    tasks = shuffled(rng, app.things)
    lanes = rect.inset(12).columns(min(len(app.lines), int(rect.w // 170)), 10)
    for lane, name in zip(lanes, app.lines, strict=False):
        pen.shape(lane, theme.chrome, theme.radius)
        lane = lane.inset(8, 4)
        pen.text(lane.take("top", theme.row, 2), name, theme.muted, weight=600)
        for card in lane.rows(2 * theme.row + 8, 8)[: rng.randint(2, 3)]:
            pen.shape(card, theme.surface, theme.radius, theme.border)
            inner = card.inset(10, 6)
            pen.text(inner.take("top", inner.h / 2), tasks.pop(), weight=500)
            widgets.avatar(pen, inner.take("right", 22), rng.choice(vocabulary().people))
            pen.shape(inner.take("left", 44).centred(44, 6), theme.colour(rng.randrange(6)), 3)
