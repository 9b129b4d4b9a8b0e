"""The `hitbox` command. Each subcommand is a module with `configure(parser)` and `main(args)`."""

import argparse
import importlib
import io
import os
import sys

from hitbox.core.errors import RequestError, UsageError
from hitbox.core.text import printable

COMMANDS = {
    "run": "score models; takes pytest's options",
    "models": "list the model cards, and what each needs",
    "datasets": "list the datasets, and what each needs",
    "calibrate": "find a model's coordinate space and axis order",
    "compare": "gate one finished run against another",
    "report": "rebuild a run's reports; with several runs, rank them",
    "import": "turn another harness's results into a run folder",
    "rescore": "parse and score stored replies again, with no model call",
    "merge": "join the shards of a run",
    "generate": "draw a fresh dataset of minimal pairs",
    "capture": "make a dataset of minimal pairs from web pages",
    "audit": "check a dataset's items, or people's judgements of them",
    "annotate": "write a page on which a person judges a dataset's items",
}


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if arguments[:1] == ["run"]:
        from hitbox.cli.run import run_suite

        return run_suite(arguments[1:])
    args = _parser(chosen=arguments[:1]).parse_args(arguments)
    try:
        return int(args.main(args))
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (UsageError, RequestError, OSError) as error:
        print(f"hitbox {args.command}: {printable(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        return 130


def _parser(chosen: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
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
