"""Reads the accessibility tree of every program on a desktop, through AT-SPI on D-Bus."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntFlag
from typing import Any

from jeepney import DBusAddress, HeaderFields, Message, MessageType, Properties, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection

from hitbox.core.errors import UsageError
from hitbox.core.geometry import Box, height, width

Reference = tuple[str, str]  # a name on the bus, and a path
MOST_CHILDREN = 600  # a sheet has a billion cells, so the children of such a node are not read
MOST_NODES = 20_000
ANSWER_SECONDS = 30
_IN_FLIGHT = 120  # a bus may refuse more than 128 calls that await their replies
_REGISTRY = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>")
_SHORTCUT = re.compile(r"\s*\((?:(?:Ctrl|Shift|Alt|Meta|Super)\+.*|F\d+|\S)\)$")


class State(IntFlag):
    CHECKED = 1 << 4
    MODAL = 1 << 16
    PRESSED = 1 << 20
    SELECTED = 1 << 23
    SENSITIVE = 1 << 24
    SHOWING = 1 << 25


@dataclass(eq=False)
class Node:
    role: str
    name: str = ""
    description: str = ""  # usually the tooltip
    text: str = ""  # what a field holds
    box: Box = (0, 0, 0, 0)
    state: int = 0
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)

    def descendants(self) -> Iterator["Node"]:
        pending = self.children[::-1]
        while pending:
            yield (node := pending.pop())
            pending += node.children[::-1]

    def lineage(self) -> Iterator["Node"]:
        """Yields the node and its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


@contextmanager
def accessibility_bus(session_address: str) -> Iterator[DBusConnection]:
    launcher = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
    enable = Properties(launcher.with_interface("org.a11y.Status")).set("IsEnabled", "b", True)
    with open_dbus_connection(session_address, auth_timeout=ANSWER_SECONDS) as session:
        address, _ = _ask(session, [new_method_call(launcher, "GetAddress"), enable])
    if not address:
        raise UsageError("the accessibility bus does not start: install the package at-spi2-core.")
    with open_dbus_connection(address, auth_timeout=ANSWER_SECONDS) as bus:
        yield bus


def read_tree(bus: DBusConnection) -> Node:
    """Returns a root whose children are the windows. Only what is showing is read."""
    root = Node("desktop")
    (programs,) = _ask(bus, [_call(_REGISTRY, "Accessible", "GetChildren")])
    level = [(root, program) for program in programs or ()]
    seen: set[Reference] = set()
    while level and len(seen) < MOST_NODES:
        families = _ask(bus, [_call(each, "Accessible", "GetChildren") for _, each in level])
        found = {
            child: parent
            for (parent, _), children in zip(level, families, strict=True)
            for child in children or ()
            if child not in seen
        }
        seen.update(found)
        level = list(_read_nodes(bus, found))
    return root


def realign(root: Node) -> None:
    """Moves LibreOffice's own widgets to where they are drawn.

    They nest with GTK's, whose boxes are right. Their origin leaves out the menu bar and may
    wander, and their boxes run from left to right even when the window is mirrored.
    """
    for pane in root.descendants():
        assert pane.parent
        own, true = pane.box, pane.parent.box
        if pane.role == "root pane" and (width(own), height(own)) == (width(true), height(true)):
            mirrored = _is_mirrored(pane.parent)
            for node in _own_widgets(pane):
                start, down = node.box[0] - own[0], true[1] - own[1]
                left = true[2] - start - width(node.box) if mirrored else true[0] + start
                node.box = (left, node.box[1] + down, left + width(node.box), node.box[3] + down)


def _own_widgets(node: Node) -> Iterator[Node]:
    """Stops at each filler, since that is where LibreOffice puts GTK's widgets."""
    yield node
    for child in node.children:
        if child.role != "filler":
            yield from _own_widgets(child)


def _is_mirrored(panel: Node) -> bool:
    """Tells whether the menu bar beside the panel runs from right to left."""
    nodes = (panel.parent or panel).descendants()
    titles = next((node.children for node in nodes if node.role == "menu bar"), [])
    return len(titles) > 1 and titles[0].box[0] > titles[1].box[0]


def _read_nodes(
    bus: DBusConnection, found: dict[Reference, Node]
) -> Iterator[tuple[Node, Reference]]:
    """Adds each showing node to its parent, and yields those whose children are to be read."""
    states = _ask(bus, [_call(each, "Accessible", "GetState") for each in found])
    showing = {
        each: state[0]
        for each, state in zip(found, states, strict=True)
        if state and state[0] & State.SHOWING
    }
    answers = iter(_ask(bus, [call for each in showing for call in _questions(each)]))
    fields = {}
    for reference, state in showing.items():
        role, extents, name, description, children = (next(answers) for _ in range(5))
        x, y, width, height = extents or (0, 0, 0, 0)
        name, description = (_plain(each[1] if each else "") for each in (name, description))
        node = Node(role or "", name, description, box=(x, y, x + width, y + height), state=state)
        node.parent = parent = found[reference]
        parent.children.append(node)
        if node.box == parent.box and not (name or description):  # GTK names a button's wrapper
            node.name, node.description = parent.name, parent.description
        if role in ("text", "entry", "spin button"):
            fields[reference] = node
        if children and 0 < children[1] <= MOST_CHILDREN:
            yield node, reference
    texts = _ask(bus, [_call(each, "Text", "GetText", "ii", 0, -1) for each in fields])
    for node, text in zip(fields.values(), texts, strict=True):
        node.text = " ".join((text or "")[:4000].split())


def _questions(reference: Reference) -> Iterator[Message]:
    yield _call(reference, "Accessible", "GetRoleName")
    yield _call(reference, "Component", "GetExtents", "u", 0)  # 0: from the screen's corner
    properties = Properties(DBusAddress(reference[1], reference[0], "org.a11y.atspi.Accessible"))
    yield from map(properties.get, ("Name", "Description", "ChildCount"))


def _call(at: Reference, interface: str, method: str, signature: str = "", *body: int) -> Message:
    address = DBusAddress(at[1], at[0], f"org.a11y.atspi.{interface}")
    return new_method_call(address, method, signature or None, body)


def _ask(bus: DBusConnection, calls: Sequence[Message]) -> list[Any]:
    """Sends the calls in batches, and returns each one's value, or None for an error."""
    values: list[Any] = [None] * len(calls)
    for start in range(0, len(calls), _IN_FLIGHT):
        awaited = {}
        for index, call in enumerate(calls[start : start + _IN_FLIGHT], start=start):
            awaited[serial := next(bus.outgoing_serial)] = index
            bus.send(call, serial=serial)
        while awaited:
            reply = bus.receive(timeout=ANSWER_SECONDS)
            asked = awaited.pop(reply.header.fields.get(HeaderFields.reply_serial), None)
            if asked is not None and reply.header.message_type == MessageType.method_return:
                values[asked] = reply.body[0] if reply.body else None
    return values


def _plain(text: str) -> str:
    """Qt's names hold markup, and GTK's a shortcut."""
    words = " ".join(html.unescape(_MARKUP.sub(" ", text[:1000])).split())
    return _SHORTCUT.sub("", words)
