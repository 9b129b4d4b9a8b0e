"""List the model cards, and what each needs. With a name, print that card.

A card is "confirmed" if the model's publisher states its coordinate convention. To check any
card, use `hitbox calibrate`.

  hitbox models
  hitbox models qwen25vl > mine.yaml     # a start for a card of your own

Give --model a card's name or path, then any keys to change:

  hitbox run --model=qwen25vl,name=v2,model=ckpt/v2,space=thousand
"""

import argparse

from hitbox.core.errors import UsageError, unknown
from hitbox.models.cards.card import Card
from hitbox.models.cards.layers import whole_text
from hitbox.models.cards.loading import bundled_cards, load_card

_HEADINGS = ("name", "space", "confirmed", "run for real", "needs")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the card to print")


def main(args: argparse.Namespace) -> int:
    cards = bundled_cards()
    if args.name:
        if args.name.lower() not in cards:
            raise UsageError(unknown("model", args.name, cards))
        print(whole_text(cards[args.name.lower()]), end="")
        return 0
    table = [_HEADINGS, *(_line(load_card(name)) for name in cards)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    print("\nAny card that needs the local extra can use a server instead: add --base-url=URL.")
    return 0


def _line(card: Card) -> tuple[str, ...]:
    space = f"{card.space}, y first" if card.order == "yx" else str(card.space)
    confirmed, tested = ("yes" if flag else "no" for flag in (card.confirmed, card.tested))
    needs = ", ".join(filter(None, [*card.requirements(), card.needs])) or "nothing"
    if card.retires:
        needs += f"; {'retired' if card.retired else 'retires'} {card.retires}"
    return (card.name, space, confirmed, tested, needs)
