"""Published datasets, and fetching them from the Hugging Face Hub."""

from pathlib import Path
from typing import NamedTuple

from hitbox.core.errors import UsageError


class Published(NamedTuple):
    about: str
    items: int
    repository: str
    annotations: tuple[str, ...]  # patterns of the files that even an import needs
    images: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()


_UI_VISION = (
    "ServiceNow/ui-vision",
    ("annotations/element_grounding/*.json",),
    ("images/element_grounding/*",),
)
PUBLISHED = {
    "screenspot-pro": Published(
        "professional software at high resolution",
        1581,
        "likaixin/ScreenSpot-Pro",
        ("annotations/*.json",),
        ("images/*",),
        ("cn",),
    ),
    "screenspot": Published(
        "mobile, desktop and web", 1272, "rootsautomation/ScreenSpot", ("*.parquet",)
    ),
    "screenspot-v2": Published(
        "ScreenSpot with its labels corrected",
        1272,
        "OS-Copilot/ScreenSpot-v2",
        ("screenspot_*_v2.json", "screenspotv2_image.zip"),  # sizes are only in the images
    ),
    "osworld-g": Published(
        "desktop tasks; a path to GitHub's copy has all 564",
        510,
        "MMInstruction/OSWorld-G",
        ("*.parquet",),
    ),
    "ui-vision": Published(
        "open-source desktop applications", 5479, *_UI_VISION, ("basic", "functional", "spatial")
    ),
    "ui-vision-pairs": Published("left/right and above/below twins", 954, *_UI_VISION),
    "gui-primitives": Published(
        "the GUI-Primitives paper's own release",
        994,
        "kagnlp/gui-primitives",
        ("data/*.json*",),
        ("images/*",),
        ("core", "clean", "synthetic"),
    ),
}


def download(name: str, with_images: bool) -> Path:
    """The dataset's folder in the Hub's cache. The client shows progress, and resumes."""
    from huggingface_hub import snapshot_download

    published = PUBLISHED[name]
    patterns = [*published.annotations, *(published.images if with_images else ())]
    try:
        folder = snapshot_download(
            published.repository, repo_type="dataset", allow_patterns=patterns
        )
    except Exception as error:  # the client lets through those of its HTTP and Xet libraries
        cause = str(error.__cause__ or error).strip().partition("\n")[0].partition(". ")[0]
        raise UsageError(
            f"{name} cannot be downloaded from {published.repository} on the Hugging Face Hub "
            f"({cause.rstrip('.')}): try again online, or give --dataset the path of a copy."
        ) from None
    return Path(str(folder))
