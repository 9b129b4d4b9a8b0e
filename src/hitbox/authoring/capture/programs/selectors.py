"""Finds the nodes of a program's tree with the part of Playwright's selectors that suits one."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from hitbox.core.errors import UsageError

if TYPE_CHECKING:
    from hitbox.authoring.capture.programs.tree import Node

_PART = re.compile(
    r"""nth=(?P<nth>-?\d+)
    |role=(?P<role>[\w -]+?)(?:\[name=(?P<quote>["']?)(?P<name>.*)(?P=quote)\])?
    |(?:text=|(?!nth=|role=))(?P<mark>["']?)(?P<text>.+)(?P=mark)""",
    re.VERBOSE,
)
# Playwright's roles, and what AT-SPI calls them. Its own names may be used too.
_ROLES = {
    "button": ("pushbutton", "togglebutton", "pushbuttonmenu", "buttonmenu"),
    "tab": ("pagetab",),
    "textbox": ("text", "entry", "passwordtext"),
    "radio": ("radiobutton",),
    "menuitem": ("checkmenuitem", "radiomenuitem", "menu"),
    "cell": ("tablecell",),
    "option": ("listitem",),
}


class Part(NamedTuple):
    role: str | None
    name: str | None
    nth: int | None

    def fits(self, node: "Node") -> bool:
        if self.role and _key(node.role) not in (self.role, *_ROLES.get(self.role, ())):
            return False
        return self.name is None or self.name in map(_name, (node.name, node.description))


def parse_selector(selector: str, where: str = "") -> list[Part]:
    parts = []
    for text in selector.split(" >> "):
        if not (match := _PART.fullmatch(text.strip())):
            raise UsageError(
                f"{where}: {selector!r} is no selector for a program: give a name, "
                'role=button[name="Save"] or nth=0, or several of those joined by ` >> `.'
            )
        role, name, nth = match["role"], match["text"] or match["name"], match["nth"]
        parts.append(Part(role and _key(role), name and _name(name), int(nth) if nth else None))
    return parts


def select(root: "Node", selector: str, is_shown: Callable[["Node"], bool]) -> list["Node"]:
    """Each part looks inside what the one before it found."""
    found = [root]
    for part in parse_selector(selector):
        if part.nth is not None:
            found = found[part.nth :][:1] if part.nth >= -len(found) else []
        else:
            inside = (node for outer in found for node in outer.descendants() if part.fits(node))
            found = _distinct(list(filter(is_shown, inside)))
    return found


def _distinct(nodes: list["Node"]) -> list["Node"]:
    """Toolkits wrap a control in a panel of the same name and box, and put a label inside it."""
    by_box = {node.box: node for node in nodes}
    kept = set(by_box.values())
    return [
        node
        for node in by_box.values()
        if node.role != "label" or not any(up in kept for up in node.lineage() if up is not node)
    ]


def _key(role: str) -> str:
    return re.sub("[ _-]", "", role.lower())


def _name(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".…:")
