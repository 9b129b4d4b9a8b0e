"""Turns a program's tree into the elements of a scene, in pixels of the screenshot."""

from hitbox.authoring.capture.programs.selectors import select
from hitbox.authoring.capture.programs.tree import Node, State
from hitbox.authoring.capture.shot import Match
from hitbox.core.geometry import (
    Box,
    Size,
    area,
    bounds,
    height,
    intersection,
    uncovered,
    whole,
    width,
)
from hitbox.datasets.scene import CONTROLS, Element, Role

_ROLES: dict[Role, tuple[str, ...]] = {
    "button": ("push button", "toggle button", "button", "push button menu", "button menu"),
    "link": ("link",),
    "tab": ("page tab",),
    "field": ("text", "entry", "password text", "spin button", "combo box", "slider"),
    "toggle": ("check box", "radio button"),
    "entry": ("menu", "menu item", "check menu item", "radio menu item", "list item", "tree item"),
    "text": ("label", "static", "heading", "paragraph", "table cell", "table column header"),
    "image": ("icon", "image"),
    "panel": ("tool bar", "menu bar", "page tab list", "scroll pane", "list", "table", "tree"),
}
_ROLE_OF = {name: role for role, names in _ROLES.items() for name in names}
_CLIPPING = ("scroll pane", "viewport", "list", "table", "tree", "tree table", "menu bar")
LETTER_WIDTH = 5  # points; few interface fonts are narrower
WIDEST_ICON = 1.7  # times its height, with an arrow beside it


class Layout:
    """Says what shows of each node. A window or an open menu covers those beneath it."""

    def __init__(self, root: Node, size: Size, scale: float) -> None:
        self.root, self._screen, self._scale = root, whole(size), scale
        windows = sorted(root.children, key=lambda window: -area(window.box))
        self._layers = {window: window.box for window in windows if area(window.box) > 0}
        menus = [node for node in root.descendants() if _is_open_menu(node)]
        for menu in menus:
            corners = (corner for each in menu.children for corner in (each.box[:2], each.box[2:]))
            self._layers[menu] = bounds(corners)
        # While one of these is open, nothing beneath it answers to the pointer.
        self._modal = {*menus, *(window for window in windows if window.state & State.MODAL)}
        self._has_menu = set(menus)

    def match(self, node: Node) -> Match:
        above = self._layers_above(node)
        covers = tuple(self._layers[layer] for layer in above)
        is_icon = role_of(node) != "field" and not self._words(node)
        return Match(self._clip(node), covers, is_icon, not self._modal.isdisjoint(above))

    def select(self, selector: str) -> list[Node]:
        return select(self.root, selector, lambda node: self._clip(node) is not None)

    def nodes(self) -> list[Node]:
        """Lists what a scene holds. The parts of a control, such as its label, are left out."""
        return [
            node
            for node in self.root.descendants()
            if role_of(node) and self._clip(node) and not _is_part(node)
        ]

    def elements(self) -> list[Element]:
        ids = {node: number for number, node in enumerate(self.nodes())}
        return [self._element(node, ids) for node in ids]

    def _element(self, node: Node, ids: dict[Node, int]) -> Element:
        role = role_of(node)
        clip, covers, _, veiled, *_ = self.match(node)
        assert role
        visible = clip and uncovered(clip, covers)
        words = self._words(node) if visible and role != "panel" else None
        is_icon = not words and role not in ("panel", "text", "field")
        panels = (ids[up] for up in node.lineage() if up in ids and role_of(up) == "panel")
        # A field may scroll its text, and long words may be cut short.
        cut_short = role == "field" or (role == "text" and not self._could_fit(node))
        return Element(
            id=ids[node],
            role=role,
            box=node.box,
            visible=visible,
            label=words,
            icon="" if is_icon else None,
            name=(node.name or node.description or None) if is_icon and role in CONTROLS else None,
            parent=next((panel for panel in panels if panel != ids[node]), None),
            unclear=veiled or cut_short or not node.state & State.SENSITIVE,
        )

    def _words(self, node: Node) -> str | None:
        """The tree does not say whether a name is drawn, so the shape of the box must tell."""
        if role_of(node) == "field":
            return node.text or (node.name if node.role == "combo box" else None) or None
        is_wide = width(node.box) > WIDEST_ICON * height(node.box) and self._could_fit(node)
        return (
            node.name or None if is_wide or role_of(node) == "text" or "menu" in node.role else None
        )

    def _could_fit(self, node: Node) -> bool:
        return width(node.box) >= len(node.name) * LETTER_WIDTH * self._scale

    def _clip(self, node: Node) -> Box | None:
        clip = intersection(node.box, self._screen)
        for ancestor in list(node.lineage())[1:]:
            if ancestor in self._has_menu:
                break
            if clip and ancestor.role in _CLIPPING:
                clip = intersection(clip, ancestor.box)
        return clip

    def _layers_above(self, node: Node) -> list[Node]:
        # A menu's own box is its title, which lies in the layer that the menu was opened from.
        own = (up for up in node.lineage() if up in self._layers)
        layer = next((up for up in own if up is not node or up not in self._has_menu), None)
        order = list(self._layers)
        return order[order.index(layer) + 1 :] if layer else []


def role_of(node: Node) -> Role | None:
    return _ROLE_OF.get(node.role)


def _is_open_menu(node: Node) -> bool:
    return node.role in ("menu", "popup menu") and any(area(each.box) for each in node.children)


def _is_part(node: Node) -> bool:
    holders = (role_of(up) for up in node.lineage() if up is not node)
    return any(role in ("button", "toggle", "field") for role in holders)
