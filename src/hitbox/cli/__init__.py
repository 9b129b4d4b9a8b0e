"""Each subcommand of `hitbox` is a module with `configure(parser)` and `main(args)`."""

import argparse
import importlib
import io
import signal
import sys
from typing import Any, NoReturn, TextIO

from hitbox.core.arguments import UNKNOWN, without_values
from hitbox.core.errors import RequestError, UsageError
from hitbox.core.text import notify

COMMANDS = {
    "run": "score models; takes pytest's options",
    "models": "list the model cards, and what each needs",
    "datasets": "list the datasets, and what each needs",
    "calibrate": "find a model's coordinate space and axis order",
    "compare": "gate one finished run against another",
    "report": "rebuild a run's reports; with several runs, rank them",
    "table": "print a table of scores, as Markdown, LaTeX or CSV",
    "import": "turn another harness's results into a run folder",
    "rescore": "parse and score stored replies again, with no model call",
    "merge": "join the shards of a run",
    "generate": "draw a fresh dataset of minimal pairs",
    "export": "write a dataset as training data for a card",
    "capture": "make a dataset from web pages or desktop programs",
    "audit": "check a dataset's items, or people's judgements of them",
    "annotate": "write a page on which a person judges a dataset's items",
}
_INTERRUPTS: list[int] = []


class _Output(io.FileIO):
    """Drops what nobody reads, as after `| head`, so that the work and its exit code stand."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(without_values(message))


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    if argv is None:  # hitbox has the process to itself
        sys.stdout, sys.stderr = _forgiving(sys.stdout), _forgiving(sys.stderr)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _interrupt)
    try:
        if arguments[:1] == ["run"]:
            from hitbox.cli.run import run_suite

            return run_suite(arguments[1:])
        parser = _parser(chosen=arguments[:1])
        if arguments and arguments[0].startswith("-") and not {"-h", "--help"} & {*arguments}:
            parser.error(UNKNOWN + arguments[0])  # its value would pass for the command
        args = parser.parse_args(arguments)
        return int(args.main(args))
    except (UsageError, RequestError, OSError) as error:
        notify(f"hitbox {arguments[0]}: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except BaseException:
        if not _INTERRUPTS:  # a library that is being imported may turn Ctrl-C into any error
            raise
        return 130


def _interrupt(number: int, _: object) -> None:
    _INTERRUPTS.append(number)
    raise KeyboardInterrupt


def _forgiving(stream: TextIO) -> TextIO:
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    output = io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(output, stream.encoding, "backslashreplace", line_buffering=True)


def _parser(chosen: list[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="hitbox",
        description="Test whether a vision-language model can click the right thing.",
        epilog="Start with `hitbox run --limit=5`. `hitbox COMMAND --help` explains each command.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(
            name, help=purpose, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if name in chosen:  # so that no command pays for another's imports
            module = importlib.import_module(f"{__name__}.{name}")
            command.description = module.__doc__
            module.configure(command)
            command.set_defaults(main=module.main)
    return parser
