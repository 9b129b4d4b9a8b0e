"""Says, for --dry-run, what a run would send and cost."""

from collections.abc import Iterator

from hitbox.core.text import count
from hitbox.models.cards.card import Card
from hitbox.models.cards.prompts import cost_of, estimate_input_tokens, most_it_costs, write_prompt
from hitbox.running.setup import Case, Setup


def dry_run_lines(setup: Setup, cases: list[Case]) -> Iterator[str]:
    for card in setup.cards.values():
        own = [case for case in cases if case.model == card.name]
        if own:
            yield from _bill(setup, card, own)
            yield from _example(card, own[0])
            yield ""
    yield from (f"Note: {note}" for note in setup.notes)
    yield "Nothing was sent."


def _bill(setup: Setup, card: Card, cases: list[Case]) -> Iterator[str]:
    calls = tokens = 0
    least = most = 0.0
    for case in cases:
        condition = setup.conditions[case.condition]
        # A call that may go to either model is priced as the dearer.
        cards = [card, setup.planner] if condition.needs_planner and setup.planner else [card]
        sent, dearest, cheapest = max((_estimate(each, case) for each in cards), key=lambda e: e[1])
        calls += condition.most_calls
        tokens += condition.most_calls * sent
        least += condition.most_calls * cheapest
        most += condition.most_calls * dearest
    yield f"{card.name}: {count(len(cases), 'row')} from at most {count(calls, 'call')}"
    yield f"  input: about {count(tokens, 'token')}"
    if most:
        yield f"  cost: about ${least:.2f} for the input; ${most:.2f} if replies use all max_tokens"
    else:
        yield "  cost: unknown, as the card gives no prices" if card.served else "  cost: none"


def _estimate(card: Card, case: Case) -> tuple[int, float, float]:
    size = card.sent_size(case.item.size)
    prompt = write_prompt(card, case.item.instruction, size)
    tokens = estimate_input_tokens(card, size, prompt)
    return tokens, most_it_costs(card, size, prompt), cost_of(card, tokens, 0) or 0.0


def _example(card: Card, case: Case) -> Iterator[str]:
    item, public = case.item, card.public()
    size = card.sent_size(item.size)
    yield f"  one request, for {item.id}:"
    for key in ("backend", "base_url", "model", "temperature", "max_tokens", "tools", "extra_body"):
        if public.get(key) not in (None, {}, [], ()):
            yield f"    {key}: {public[key]}"
    yield "    image: {}, {}x{}, sent at {}x{}".format(item.screenshot, *item.size, *size)
    text = write_prompt(card, item.instruction, size).text
    yield from (f"    | {line}" for line in text.splitlines())
