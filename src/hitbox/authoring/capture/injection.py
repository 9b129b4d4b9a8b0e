"""The scripts that run in a page. Each is a few files, of which the last defines `main`."""

from importlib.resources import files


def _script(*names: str) -> str:
    sources = (files(__package__).joinpath("scripts", f"{name}.js") for name in names)
    body = "\n".join(source.read_text("utf-8") for source in sources)
    return f"(argument) => {{\n{body}\nreturn main(argument);\n}}"


SETTLE = _script("settle")
TEXTS = _script("tree", "texts")
READ_FRAME = _script("tree", "sight", "labels", "leaves", "containers", "scene")
