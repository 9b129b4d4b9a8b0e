"""Write a dataset as training data, with a card's prompt, image size and answer format.

Each answer is checked by the same code that scores a run. The built-in datasets and the public
benchmarks are test sets, so they cannot be exported.

    hitbox export practice --model=qwen25vl --out=data
    hitbox export practice --model=qwen3vl --format=verl --validation=5% --out=data-verl
"""

import argparse
import math
import shlex
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hitbox.core.errors import UsageError
from hitbox.core.text import count, notify, printable
from hitbox.models.cards.prompts import estimate_input_tokens
from hitbox.models.frames.resize import Resize, rule_of
from hitbox.training.formats import FORMATS, Format, template_options

if TYPE_CHECKING:
    from hitbox.training.export import Export

_IDS_SHOWN = 3
_MARGIN = 1.25  # over the estimate of a prompt's tokens, since trainers drop or cut a longer one


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dataset", metavar="DATASET", help="a folder or a file of annotations")
    parser.add_argument(
        "--model", required=True, metavar="CARD", help="the card that will score the trained model"
    )
    parser.add_argument(
        "--out", required=True, type=Path, metavar="DIR", help="a new or empty folder"
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=FORMATS,
        default="messages",
        metavar="NAME",
        help="the trainer's format (default: messages). "
        + "; ".join(f"{name}: {each.about}" for name, each in FORMATS.items()),
    )
    parser.add_argument(
        "--validation",
        default="0",
        metavar="SHARE",
        help="the share of the items to hold out for validation, as in 5%% (default: none)",
    )
    parser.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="the seed of the validation split (default: 0)",
    )


def main(args: argparse.Namespace) -> int:
    from rich.progress import track

    from hitbox.analysis.gate.criteria import parse_share
    from hitbox.models.cards.loading import load_card
    from hitbox.training.export import export

    share = parse_share(args.validation, f"--validation={args.validation}", largest_bare=1)
    if share == 1:
        raise UsageError("--validation leaves nothing to train on: write a share such as 5%.")
    card, form, out = load_card(args.model), FORMATS[args.format], args.out.expanduser()
    bar = partial(track, description="Exporting", transient=True, disable=not sys.stdout.isatty())
    done = export(args.dataset, card, form, out, share, args.seed, bar)
    for note in (*card.warnings(), *done.notes):
        notify(note)
    lines = [*_written(done, form, out), "", *_settings(done, form, out), ""]
    lines += _scoring(done, out, changed=done.card != card)
    print("\n".join(map(printable, lines)))
    return 0


def _written(done: "Export", form: Format, out: Path) -> list[str]:
    lines = []
    for name, examples in done.splits.items():
        screenshots = count(len({each.item.screenshot for each in examples}), "screenshot")
        file = out / f"{name}{form.suffix}"
        lines.append(f"Wrote {count(len(examples), 'item')} on {screenshots} to {file}.")
    for reason, ids in done.left_out.items():
        some = ", ".join(ids[:_IDS_SHOWN]) + (", ..." if len(ids) > _IDS_SHOWN else "")
        lines.append(f"Left out {count(len(ids), 'item')} ({some}), since {reason}.")
    return lines


def _settings(done: "Export", form: Format, out: Path) -> list[str]:
    card = done.card
    examples = [each for split in done.splits.values() for each in split]
    sent = [(card.sent_size(each.item.size), each.prompt) for each in examples]
    areas = [math.prod(size) for size, _ in sent]
    # Without a grid in the card, a run leaves the resizing to the processor, and so must training.
    settings, rule = form.settings, rule_of(card.resize)
    if isinstance(rule, Resize) and rule.factor:
        settings += form.processor_limits
        # A checkpoint keeps these limits, so they must suit other screenshots too.
        areas += [rule.min_pixels or rule.factor**2, rule.max_pixels or max(areas)]
    tokens = _MARGIN * max(estimate_input_tokens(card, *each) for each in sent)
    prompt = math.ceil(tokens / 256) * 256
    values = {"folder": str(out), "smallest": min(areas), "largest": max(areas)}
    values |= {"prompt": prompt, "reply": card.max_tokens, "both": prompt + card.max_tokens}
    lines = ["Use these settings, so that the trainer does not resize images or truncate text:"]
    lines += [f"  {line.format(**values)}" for line in settings]
    own = {"chat template": template_options(card), "processor": getattr(card, "processor", None)}
    return lines + [
        f"  the card's options for the {name}: {own[name]}" for name in own if own[name]
    ]


def _scoring(done: "Export", out: Path, changed: bool) -> list[str]:
    from hitbox.training.export import CARD, VALIDATION

    lines, options = [], [f"--trained-on={out}"]
    if changed:
        lines.append(
            f"This trainer has no place for the card's system turn or prefill, so {out / CARD} "
            "is the card as it is trained."
        )
        options.insert(0, f"--model={out / CARD},model=CHECKPOINT")
    if VALIDATION in done.splits:
        options.append(f"--dataset={out / VALIDATION}")
    card = "that card" if changed else "the same card"
    return [*lines, f"Score the trained model by {card}, with {shlex.join(options)}"]
