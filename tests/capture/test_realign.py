import pytest

from hitbox.authoring.capture.programs.tree import Node, realign


def node(role, box, *children):
    made = Node(role, box=box, children=list(children))
    for child in children:
        child.parent = made
    return made


@pytest.mark.parametrize(("x", "y"), [(0, 0), (0, 20), (9, 1), (-950, 20)])
@pytest.mark.parametrize(("mirrored", "left"), [(False, 4), (True, 966)])
def test_only_libreoffices_own_widgets_are_moved(x, y, mirrored, left):
    titles = [node("menu", (start, 0, start + 40, 20)) for start in (0, 40)]
    menus = node("menu bar", (0, 0, 1000, 20), *(titles[::-1] if mirrored else titles))
    own = node("push button", (x + 4, y + 2, x + 34, y + 32))
    native = node("push button", (500, 100, 530, 130))
    pane = node("root pane", (x, y, x + 1000, y + 580), own, node("filler", own.box, native))
    window = node("frame", (0, 0, 1000, 600), menus, node("panel", (0, 20, 1000, 600), pane))
    realign(node("desktop", (0, 0, 0, 0), window))
    assert own.box == (left, 22, left + 30, 52)
    assert native.box == (500, 100, 530, 130)
