"""Says, for --dry-run, what a run would send and cost."""

from collections.abc import Iterator
from typing import NoReturn

import msgspec

from hitbox.core.geometry import Size
from hitbox.core.text import count
from hitbox.models.cards.card import Card
from hitbox.models.cards.prices import price_source, prices_of
from hitbox.models.cards.prompts import Prompt, estimate_input_tokens, most_it_costs, uncached_cost
from hitbox.running.conditions.base import Model, Trial
from hitbox.running.setup import Case, Setup

_SHOWN = (
    *("backend", "base_url", "model", "temperature", "max_tokens"),
    *("tools", "chat_template_kwargs", "extra_body"),
)


def dry_run_lines(setup: Setup, cases: list[Case]) -> Iterator[str]:
    for card in setup.cards.values():
        own = [case for case in cases if case.model == card.name]
        if own:
            yield from _bill(setup, card, own)
            yield from _example(setup, card, own[0])
            yield ""
    yield from (f"Note: {note}" for note in setup.notes)
    yield "Nothing was sent."


def _bill(setup: Setup, card: Card, cases: list[Case]) -> Iterator[str]:
    calls = tokens = 0
    least = most = 0.0
    asked: dict[str, Card] = {}
    for case in cases:
        condition = setup.conditions[case.condition]
        # A call that may go to either model is priced as the dearer.
        cards = [card, setup.planner] if condition.needs_planner and setup.planner else [card]
        asked |= {each.name: each for each in cards}
        estimates = (_estimate(each, *_request(setup, each, case)) for each in cards)
        sent, dearest, cheapest = max(estimates, key=lambda estimate: estimate[1])
        turns = 2 if case.item.action == "drag" and card.drags_in_two_calls else 1
        times = condition.most_calls * turns
        calls += times
        tokens += times * sent
        least += times * cheapest
        most += times * dearest
    yield f"{card.name}: {count(len(cases), 'row')} from at most {count(calls, 'call')}"
    yield f"  input: about {count(tokens, 'token')}"
    if card.most_turns:
        yield f"  turns: up to {card.most_turns} in a call, each with the earlier ones as input"
    if any(map(prices_of, asked.values())):
        limits = "max_tokens in every turn" if card.most_turns else "max_tokens"
        yield f"  cost: about ${least:.2f} for the input; ${most:.2f} if replies use all {limits}"
    else:
        yield f"  cost: {'unknown' if any(each.served for each in asked.values()) else 'none'}"
    for each in asked.values():
        if each.served or each.prices:
            yield f"  prices{'' if each is card else f' of {each.name}'}: {_prices(each)}"


def _prices(card: Card) -> str:
    if not (prices := prices_of(card)):
        return "none are known for this model at this server, so give the card `prices`"
    known = {name: price for name, price in msgspec.structs.asdict(prices).items() if price}
    listed = ", ".join(f"{name} ${price:g}" for name, price in known.items()) or "$0"
    return f"{listed} for a million tokens ({price_source(card)})"


def _request(setup: Setup, card: Card, case: Case) -> tuple[Size, Prompt]:
    """Returns the size and the words of a case's first request."""
    trial = Trial(case.item, setup.datasets[case.dataset], Model(card, _never_ask))
    for part in setup.conditions[case.condition].parts:
        if part.reframes:  # the others may need what only a run has, such as steering vectors
            part.prepare(trial)
    return card.sent_size(trial.screen.size), trial.prompt(trial.screen)


def _never_ask(*_: object) -> NoReturn:
    raise AssertionError("a dry run sends nothing")


def _estimate(card: Card, size: Size, prompt: Prompt) -> tuple[int, float, float]:
    """Returns the first turn's input tokens, what --max-cost sets aside, and that input's cost."""
    tokens = estimate_input_tokens(card, size, prompt)
    return tokens, most_it_costs(card, size, prompt), uncached_cost(card, tokens, 0)


def _example(setup: Setup, card: Card, case: Case) -> Iterator[str]:
    item, public = case.item, card.public() | {"max_tokens": card.token_limit(card.max_tokens)}
    size, prompt = _request(setup, card, case)
    yield f"  one request, for {item.id}:"
    for key in _SHOWN:
        if public.get(key) not in (None, {}, [], ()):
            yield f"    {key}: {public[key]}"
    yield "    image: {}, {}x{}, sent at {}x{}".format(item.screenshot, *item.size, *size)
    yield from (f"    | {line}" for line in prompt.text.splitlines())
