"""Scribus runs this at its start. It sets the document, and the panels, that SCENE names."""

import os
from pathlib import Path

import scribus
from PyQt5.QtCore import Qt
from PyQt5.QtWidgets import QApplication, QDockWidget

COLOURS = {"Pine": (36, 84, 72), "Straw": (240, 205, 120), "Brick": (188, 78, 52)}
STORY = (
    "The new beds by the east wall were dug over in March, and the first beans are already up. "
    "Plot holders may take compost from the second bay, but are asked to leave the first to rot. "
    "The water butts have been moved nearer to the gate.\r"
    "Seed swaps go on in the shed on the first Saturday of each month. Bring labelled packets."
)


def block(name, box, colour, shape=scribus.createRect):
    shape(*box, name)
    scribus.setFillColor(colour, name)
    scribus.setLineColor("None", name)


def words(name, box, text, size, colour="Black", font="DejaVu Serif Book"):
    scribus.createText(*box, name)
    scribus.setText(text, name)
    scribus.setFont(font, name)
    scribus.setFontSize(size, name)
    scribus.setLineSpacing(size * 1.4, name)
    scribus.setTextColor(colour, name)


def newsletter():
    block("Masthead", (0, 0, 842, 130), "Pine")
    words("Title", (40, 36, 600, 70), "The Allotment Post", 46, "White", "DejaVu Sans Bold")
    words("Headline", (40, 160, 500, 40), "Beans are up by the east wall", 24, "Brick")
    words("Story", (40, 215, 490, 240), STORY, 18)
    scribus.setColumns(2, "Story")
    scribus.setColumnGap(18, "Story")
    block("Sidebar", (570, 160, 232, 395), "Straw")
    words("Diary", (590, 180, 195, 200), "Diary\r4 May: seed swap\r18 May: open day", 16)
    return "Story", ("ContentPalette", "AlignDistributePalette"), 135


def ticket():
    block("Ground", (40, 110, 762, 360), "Pine")
    block("Stub", (620, 110, 182, 360), "Brick")
    block("Moon", (450, 140, 130, 130), "Straw", scribus.createEllipse)
    words("Event", (75, 150, 360, 150), "Lantern\rNight", 48, "White", "DejaVu Sans Bold")
    words("Place", (75, 370, 500, 70), "Wendmouth harbour\r9 November, from dusk", 20, "Straw")
    words("Seat", (650, 250, 140, 90), "Admit one\rNo. 0417", 22, "White")
    return "Moon", ("PropertiesPalette", "LayerPalette"), 235


scene = os.environ["SCENE"]
scribus.newDocument(scribus.PAPER_A4, (40,) * 4, scribus.LANDSCAPE, 1, scribus.UNIT_POINTS, 0, 0, 1)
for name, colour in COLOURS.items():
    scribus.defineColorRGB(name, *colour)
selected, panels, zoom = {"newsletter": newsletter, "ticket": ticket}[scene]()
scribus.createLayer("Proof notes")
scribus.setActiveLayer("Background")
scribus.saveDocAs(str(Path.home() / f"{scene}.sla"))
window = next(each for each in QApplication.topLevelWidgets() if each.inherits("ScribusMainWindow"))
docks = {dock.metaObject().className(): dock for dock in window.findChildren(QDockWidget)}
for panel, side in zip(panels, (Qt.RightDockWidgetArea, Qt.LeftDockWidgetArea), strict=True):
    window.addDockWidget(side, docks[panel])
    docks[panel].setFloating(False)
    docks[panel].show()
scribus.zoomDocument(zoom)
scribus.selectObject(selected)
