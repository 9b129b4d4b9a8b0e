"""Find a model's coordinate space and axis order, and any resizing or padding by its server.

It sends 12 easy screenshots, each with one large button. It then prints the card keys that read
the replies best. It changes no file. Exit 1 means that it could not tell.

    hitbox calibrate --model=qwen3vl,model=my-checkpoint --base-url=http://127.0.0.1:8000/v1
"""

import argparse

from hitbox.core.text import notify
from hitbox.models.cards.loading import load_card


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help="a card's name or path, then any key=value")
    parser.add_argument(
        "--base-url", metavar="URL", help="the server to ask; the card's API key is not sent to it"
    )


def main(args: argparse.Namespace) -> int:
    from hitbox.running.calibration import calibrate

    backend = load_card(args.model, args.base_url).create_backend()
    spec = backend.without_secrets(args.model.strip().removesuffix(","))  # it may hold a header
    result = calibrate(backend, spec, notify)
    print(*result.lines, sep="\n")
    return 0 if result.found else 1
