"""Draws the main view of each kind of application, such as an inbox, a map or a timeline."""

import keyword
import re

from hitbox.authoring.chance import shuffled
from hitbox.authoring.drawing import widgets
from hitbox.authoring.drawing.fonts import MONO
from hitbox.authoring.drawing.rect import Rect
from hitbox.authoring.drawing.sketch import Pen
from hitbox.authoring.drawing.themes import shade
from hitbox.authoring.drawing.vocabulary import Application, vocabulary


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
    _messages(pen, rect.rows(2 * pen.theme.row), app, ruled=True)


def chat(pen: Pen, rect: Rect, app: Application) -> None:
    rect = rect.inset(14, 10)
    widgets.field(pen, rect.take("bottom", pen.theme.control, 6), "Write to the channel", None)
    _messages(pen, rect.rows(3 * pen.theme.text, 14), app, ruled=False)


def _messages(pen: Pen, rows: list[Rect], app: Application, ruled: bool) -> None:
    people = shuffled(pen.rng, vocabulary().people)
    for row, person, words in zip(rows, people, shuffled(pen.rng, app.things), strict=False):
        if ruled:
            pen.rule(row)
            row = row.inset(14, 8)
        widgets.avatar(pen, row.take("left", 2.3 * pen.theme.text, 12), person)
        top = row.take("top", row.h / 2)
        time = f"{pen.rng.randint(8, 18)}:{pen.rng.randint(10, 59)}"
        pen.text(top.take("right", 60), time, pen.theme.muted, align="right")
        pen.text(top, person, weight=600)
        pen.text(row, words, pen.theme.muted)


def _card(pen: Pen, rect: Rect) -> Rect:
    pen.shape(rect, pen.theme.surface, pen.theme.radius, pen.theme.border)
    return rect


def preferences(pen: Pen, rect: Rect, app: Application) -> None:
    theme = pen.theme
    rows = rect.centred(min(rect.w - 32, 720), rect.h - 24).rows(2 * theme.row, 6)
    for row, setting in zip(rows, shuffled(pen.rng, app.things), strict=False):
        name, _, purpose = setting.partition("/")
        inner = _card(pen, row).inset(14, 8)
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
            inner = _card(pen, card).inset(10, 6)
            pen.text(inner.take("top", inner.h / 2), tasks.pop(), weight=500)
            widgets.avatar(pen, inner.take("right", 22), rng.choice(vocabulary().people))
            pen.shape(inner.take("left", 44).centred(44, 6), theme.colour(rng.randrange(6)), 3)


def landscape(pen: Pen, rect: Rect) -> None:
    rng, hue = pen.rng, pen.rng.random()
    pen.shape(rect, shade(hue, 0.8, 0.6))
    moon = Rect(*rect.at(rng.uniform(0.2, 0.8), 0.3), 0, 0).centred(rect.h / 4, rect.h / 4)
    pen.shape(moon, shade(hue + 0.1, 0.93, 0.9), moon.w)
    for depth in range(4):
        ridge = [rect.at(n / 7, 0.42 + 0.14 * depth + rng.uniform(-0.1, 0.1)) for n in range(8)]
        colour = shade(hue + 0.03 * depth, 0.62 - 0.13 * depth, 0.35)
        pen.polygon([*ridge, rect.at(1, 1), rect.at(0, 1)], colour)


def canvas(pen: Pen, rect: Rect, app: Application) -> None:
    pen.shape(rect, pen.theme.border)
    picture = rect.centred(min(rect.w - 48, 1.8 * rect.h), rect.h - 40)
    landscape(pen, picture)
    pen.add("image", picture)


def charts(pen: Pen, rect: Rect, app: Application) -> None:
    theme, rng = pen.theme, pen.rng
    rect = rect.inset(12)
    names = shuffled(rng, app.things)
    for card in rect.take("top", 5.2 * theme.text, 10).columns(min(4, int(rect.w // 150)), 10):
        inner = _card(pen, card).inset(12, 8)
        pen.text(inner.take("top", 1.5 * theme.text), names.pop(), theme.muted)
        pen.text(inner, f"{rng.randint(120, 98000):,}", size=theme.text + 9, weight=600)
    for card, plot in zip(rect.columns(2, 10), shuffled(rng, (_bars, _area)), strict=True):
        inner = _card(pen, card).inset(12, 8)
        pen.text(inner.take("top", theme.row), names.pop(), weight=600)
        for band in inner.rows(inner.h / 4.01):
            pen.shape(band.take("bottom", 1), theme.raised)
        plot(pen, inner)
        pen.add("image", inner)


def _bars(pen: Pen, rect: Rect) -> None:
    for bar in rect.columns(pen.rng.randint(7, 14), 8):
        pen.shape(bar.take("bottom", bar.h * pen.rng.uniform(0.2, 0.95)), pen.theme.accent, 2)


def _area(pen: Pen, rect: Rect) -> None:
    line = [rect.at(n / 11, 0.75 - 0.04 * n + pen.rng.uniform(-0.15, 0.15)) for n in range(12)]
    pen.polygon([*line, rect.at(1, 1), rect.at(0, 1)], pen.theme.wash)
    pen.polygon([*line, *((x, y + 3) for x, y in reversed(line))], pen.theme.accent)


def files(pen: Pen, rect: Rect, app: Application) -> None:
    theme = pen.theme
    tiles = rect.inset(14).tiles(7 * theme.text, 6 * theme.text, 10)
    names = sorted(shuffled(pen.rng, app.things)[: len(tiles)])
    for tile, name in zip(tiles, names, strict=False):
        icon, colour = ("file_document", theme.muted) if "." in name else ("folder", theme.accent)
        inner = tile.copy()
        words = pen.words(inner.take("bottom", 2 * theme.text), name, align="centre")
        pen.add("entry", tile, **(pen.glyph(inner, icon, colour, inner.h) | words))


def albums(pen: Pen, rect: Rect, app: Application) -> None:
    theme = pen.theme
    rect = rect.inset(14, 10)
    transport = rect.take("bottom", theme.control, 8)
    widgets.buttons(pen, transport, [widgets.Face("play", is_icon=True, look="filled")], gap=14)
    widgets.slider(pen, transport)
    tiles = rect.tiles(120, rect.h / max(rect.h // 140, 1) - 8, 8)
    for tile, name in zip(tiles, shuffled(pen.rng, app.things), strict=False):
        cover = tile.copy()
        caption = cover.take("bottom", theme.row)
        side = min(cover.w, cover.h)
        words = pen.words(caption.take("left", side), name, weight=500)
        landscape(pen, Rect(cover.x, cover.y + cover.h - side, side, side))
        tile.take("top", cover.h - side)
        pen.add("entry", tile.take("left", side), **words)


def street_map(pen: Pen, rect: Rect, app: Application) -> None:
    theme, rng = pen.theme, pen.rng
    light = 0.2 if theme.dark else 0.88
    for block in rect.inset(4).tiles(rng.randint(60, 90), rect.h / (rect.h // 56) - 7, 6):
        park = rng.random() < 0.14
        pen.shape(block, shade(0.33, light, 0.35) if park else shade(0.1, light, 0.1), 3)
    bank = [rect.at(0.25 + 0.06 * n + rng.uniform(-0.05, 0.05), n / 6) for n in range(7)]
    pen.polygon([*bank, *((x + 38, y) for x, y in reversed(bank))], shade(0.56, light - 0.04, 0.6))
    spots = shuffled(rng, rect.inset(12).tiles(150, 44, 10))
    for spot, name in zip(spots, shuffled(rng, app.things)[:6], strict=False):
        marker = spot.take("left", 26).centred(26, 26)
        pen.add("image", marker, **pen.glyph(marker, "map_marker", theme.colour(len(name)), 26))
        pen.text(spot, name, weight=600)


def timeline(pen: Pen, rect: Rect, app: Application) -> None:
    theme, rng = pen.theme, pen.rng
    clips = shuffled(rng, app.things)
    tracks = rect.take("bottom", 3 * (theme.row + 4) + 12).inset(10, 6)
    for number, track in enumerate(tracks.rows(theme.row, 4)):
        pen.shape(track, theme.chrome)
        for _ in range(3):
            track.take("left", rng.uniform(0, 0.06) * tracks.w)
            clip = track.take("left", rng.uniform(0.19, 0.26) * tracks.w, 2)
            pen.shape(clip, theme.colour(2 * number), 3)
            pen.add("entry", clip, **pen.words(clip.inset(8, 0), clips.pop(), theme.on_accent))
    pen.shape(rect, "#000000")
    landscape(pen, rect.centred(min(rect.w, 16 / 9 * rect.h), rect.h))


VIEWS = {
    "albums": albums,
    "board": board,
    "canvas": canvas,
    "charts": charts,
    "chat": chat,
    "code": code,
    "files": files,
    "inbox": inbox,
    "map": street_map,
    "preferences": preferences,
    "table": table,
    "timeline": timeline,
}
