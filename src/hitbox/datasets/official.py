"""Says how each published benchmark is averaged, and which columns its tables have.

Tags are in lower case here, and match in any case. docs/reference/statistics.md gives the source
of each rule.
"""

from collections.abc import Mapping
from typing import NamedTuple

PER_ITEM = "average per item"
ABSENT = "target:absent"  # stands for an item that nothing on the screen fits


class Column(NamedTuple):
    """A column scores the items that have all of its tags."""

    label: str
    tags: frozenset[str] = frozenset()
    heading: str = ""  # shared with its neighbours, as "CAD" is by its text and icon columns


class Benchmark(NamedTuple):
    title: str
    items: int
    columns: tuple[Column, ...] = ()
    average: str = PER_ITEM
    mean_of: tuple[Column, ...] = ()  # each counts once, whatever its size. Empty: each item does
    counts: Mapping[str, int] = {}  # items by tag, which tell it from a dataset of the same name
    implied: Mapping[str, str] = {}  # by a tag of a converted copy or an older run, the one meant
    group_by_file: bool = False  # ScreenSpot's, which an older run may have tagged wrongly


def _columns(facet: str, *labels: str) -> tuple[Column, ...]:
    tags = (f"{facet}:{label}".lower().replace(" ", "_").replace("-", "_") for label in labels)
    return tuple(Column(label, frozenset([tag])) for label, tag in zip(labels, tags, strict=True))


def _crossed(outer: tuple[Column, ...], inner: tuple[Column, ...]) -> tuple[Column, ...]:
    return tuple(Column(b.label, a.tags | b.tags, a.label) for a in outer for b in inner)


_UI_TYPES = _columns("ui_type", "Text", "Icon")
_DEVICES = _crossed(_columns("group", "Mobile", "Desktop", "Web"), _UI_TYPES)
# Each device is a file of annotations. In v2, 80 mobile and desktop items give a web source.
_PROFESSIONS = _columns("group", "CAD", "Dev", "Creative", "Scientific", "Office", "OS")
_SKILLS = (
    "Text Matching",
    "Element Recognition",
    "Layout Understanding",
    "Fine-grained Manipulation",
)
_SYSTEMS = _columns("platform", "Windows", "macOS", "Linux", "iOS", "Android", "Web")
_LEVELS = _columns("group", "Basic", "Advanced")
_SETTINGS = _columns("group", "Basic", "Functional", "Spatial")
_TASKS = _columns("group", "Element", "Visual", "Spatial", "Reasoning", "Functional", "Refusal")
_MODALITIES = _columns("group", "GUI", "Text", "Table", "Canvas", "Image")

_APPLICATIONS = {
    "Education": "Anki, Audacity, Calibre, GrassGIS, Mendeley, OpenBoard, QGIS, Zotero",
    "Browser": "Brave, Chromium, DuckDuckGo, Mozilla Firefox",
    "Development": "Arduino IDE, Atom, Bash, Bluefish, Brackets, Code::Blocks, Conky, Eclipse, "
    "FreeCAD, Geany, gedit, IntelliJ IDEA, KDevelop, Komodo Edit, NetBeans, PyCharm, Qt Creator, "
    "Spyder, Ubuntu Terminal, VSCode",
    "Productivity": "7-Zip, Affine, Bitwarden, Cryptomator, draw.io, Flameshot, GnuCash, Gnumeric, "
    "Jitsi, Joplin, LibreOffice Calc, LibreOffice Draw, LibreOffice Impress, LibreOffice Writer, "
    "Metabase, Nemo, Nextcloud, OnlyOffice Calendar, OnlyOffice Document Editor, OnlyOffice Forms, "
    "OnlyOffice PDF Forms, OnlyOffice Presentation, OnlyOffice Spreadsheet, OpenProject, PDFedit, "
    "Simplenote, WeKan, Zulip",
    "Creativity": "Blender, darktable, FontForge, GIMP, Inkscape, Krita, Lightworks, MuseScore, "
    "Natron, OBS Studio, OpenShot, OpenToonz, Scribus, Shotcut, WordPress",
    "Entertainment": "Element, Emby, Kodi, Lemmy, Mastodon, Matrix, Signal, VLC Media Player",
}
UI_VISION_CATEGORIES = {  # by application
    application.lower(): category.lower()
    for category, applications in _APPLICATIONS.items()
    for application in applications.split(", ")
}

BENCHMARKS = {
    "screenspot-pro": Benchmark(
        "ScreenSpot-Pro",
        1581,
        (*_crossed(_PROFESSIONS, _UI_TYPES), *_crossed((Column("All"),), _UI_TYPES)),
        counts={"ui_type:text": 977, "ui_type:icon": 604},
    ),
    "screenspot-v2": Benchmark(
        "ScreenSpot-v2",
        1272,
        _DEVICES,
        counts={"ui_type:text": 718, "ui_type:icon": 554},
        group_by_file=True,
    ),
    "osworld-g": Benchmark(
        "OSWorld-G",
        564,
        (*_columns("group", *_SKILLS), Column("Refusal", frozenset([ABSENT]))),
        counts={ABSENT: 54},
    ),
    "mmbench-gui": Benchmark(
        "MMBench-GUI L2",
        3594,
        _crossed(_SYSTEMS, _LEVELS),
        "mean of basic and advanced",
        _LEVELS,
        counts={"group:basic": 1787, "group:advanced": 1807},
        implied={"platform:os_mac": "platform:macos"}
        | {
            f"platform:os_{system}": f"platform:{system}"
            for system in ("windows", "linux", "ios", "android", "web")
        },
    ),
    "ui-vision": Benchmark(
        "UI-Vision",
        5479,
        (*_columns("category", *_APPLICATIONS), *_SETTINGS),
        "mean of basic, functional and spatial",
        _SETTINGS,
        counts={"group:basic": 1772, "group:functional": 1772, "group:spatial": 1935},
        implied={
            f"application:{application}": f"category:{category}"
            for application, category in UI_VISION_CATEGORIES.items()
        },
    ),
    "screenspot": Benchmark(
        "ScreenSpot", 1272, _DEVICES, "mean of six columns", _DEVICES, group_by_file=True
    ),
    "showdown-clicks": Benchmark("Showdown-Clicks", 557),
    "ui-i2e-bench": Benchmark(
        "UI-I2E-Bench",
        1477,
        _columns("platform", "Web", "Desktop", "Mobile")
        + _columns("group", "Explicit", "Implicit"),
    ),
    "venusbench-gd": Benchmark("VenusBench-GD", 6166, _TASKS),
    "cuactspot": Benchmark(
        "CUActSpot",
        208,
        _MODALITIES,
        "mean of five modalities",
        _MODALITIES,
        counts={"group:gui": 38, "group:text": 32, "group:table": 32}
        | {"group:canvas": 64, "group:image": 42},
    ),
}


def device_of(screenshot: str) -> str | None:
    """Gives the group of a ScreenSpot image, since some mobile and desktop items name a website."""
    start = screenshot.rpartition("/")[2].partition("_")[0]
    return {"mobile": "mobile", "pc": "desktop", "web": "web"}.get(start)


def benchmark_of(dataset: str) -> Benchmark | None:
    """A variant, such as `osworld-g:refined`, has its benchmark's rules and a title of its own."""
    name, _, variant = dataset.partition(":")
    found = BENCHMARKS.get(name)
    return found._replace(title=f"{found.title} ({variant})") if found and variant else found
