"""These tables show the leaderboard, in the terminal and on the page alike."""

from collections.abc import Iterator

from hitbox.analysis.curves import Curve
from hitbox.analysis.figures import Slice
from hitbox.analysis.gate.criteria import OVERALL
from hitbox.analysis.leaderboard import Board, Leaderboard, Link, Standing
from hitbox.analysis.statistics.across_models import FEWEST_MODELS, Term
from hitbox.analysis.wording import accuracy, doubts, p_value, percent
from hitbox.core.text import count
from hitbox.reports.tables import Table, score_cells, table_of

_AGAINST_BEST = (
    "behind: percentage points below the best. That gap may be chance if p is above 0.05. "
    "p is tested by screenshot, and corrected for the number of models (Holm)."
)
Grid = dict[str, dict[str, Slice]]  # by column and then by model


def every_table(leaderboard: Leaderboard) -> Iterator[Table]:
    for board in leaderboard.boards:
        yield from ranking(board)
        yield from by_model(board, f"Accuracy by group on {board.dataset}", board.slices("group"))
        yield from unranked(board)
        yield from by_step(board, OVERALL)
    for link in leaderboard.links:
        yield from correlations(link)
        for _, shown in regression(link):
            yield from shown


def ranking(board: Board) -> list[Table]:
    parts = board.slices("source") | _ui_types(board)
    rows = [
        {
            "model": f"{each.rank}. {each.model}",
            **score_cells(each.score),
            **_cells(parts, each.model),
            **_against_best(each),
            "caveat": doubts(each.score) or "-",
        }
        for each in board.ranked
    ]
    note = f"{_best_model(board)} {_AGAINST_BEST}" if len(rows) > 1 else ""
    return table_of(f"Leaderboard on {board.dataset}", rows, note)


def _against_best(standing: Standing) -> dict[str, str]:
    if not (test := standing.against_best):
        return {"behind": "-", "p": "-", "result": "best"}
    result = "worse" if test.significant else "tied with the best"
    return {"behind": f"{-100 * test.change:z.1f}", "p": p_value(test.adjusted_p), "result": result}


def _best_model(board: Board) -> str:
    best = board.ranked[0]
    return f"{best.model} has the highest accuracy. {_ties(best.tied_with)}"


def _ties(names: list[str]) -> str:
    if not names:
        return "No other ranked score is tied with it."
    return f"It is tied with {', '.join(names)}: these items show no significant difference."


def _ui_types(board: Board) -> Grid:
    return dict(reversed(board.slices("ui_type").items()))  # text, and then icon


def grids(board: Board) -> dict[str, Grid]:
    """Returns each way to split the dataset's items, by title."""
    sources = {f"source:{label}": f", {label} items" for label in board.slices("source")}
    found = {
        f"Accuracy by model and primitive{suffix}": board.slices("primitive", within)
        for within, suffix in sources.items() or [(None, "")]
    }
    groups = board.slices("group")
    kinds = {kind: board.slices("group", f"ui_type:{kind}") for kind in _ui_types(board)}
    found["Accuracy by model and group"] = groups
    found[f"Accuracy by model and group, {' and '.join(kinds)}"] = {
        f"{group}, {kind}": own[group]
        for group in groups
        for kind, own in kinds.items()
        if group in own
    }
    return {title: grid for title, grid in found.items() if grid}


def unranked(board: Board) -> list[Table]:
    rows = [
        {"model": each.model, "accuracy": accuracy(each.score), "why": each.reason}
        for each in board.unranked
    ]
    return table_of(f"Not ranked on {board.dataset}", rows)


def by_step(board: Board, name: str) -> list[Table]:
    """Gives one slice's scores at each checkpoint. The overall table names the best."""
    rows = [
        {"step": str(each.step), "training": curve.training if len(board.curves) > 1 else "-"}
        | (score_cells(each.scores[name]) if name in each.scores else {})
        | {"standing": each.unranked or _standing(curve, each.step) if name == OVERALL else "-"}
        for curve in board.curves
        for each in curve.checkpoints
    ]
    names = ("step", "training", "n", "accuracy", "95% interval", "standing")
    ordered = [{column: row.get(column, "-") for column in names} for row in rows]
    title = f"Accuracy by step on {board.dataset}" + (f": {name}" if name != OVERALL else "")
    note = " ".join(map(best_checkpoint, board.curves)) if name == OVERALL else ""
    return table_of(title, ordered, note, board.caveats)


def _standing(curve: Curve, step: int) -> str:
    return "best" if step == curve.best else "tied" if step in curve.tied_with_best else "-"


def best_checkpoint(curve: Curve) -> str:
    subject = f"checkpoint of {curve.training}" if curve.training else "checkpoint"
    if curve.best is None:
        return f"No {subject} is ranked, so none is the best."
    tied = [f"step {step}" for step in curve.tied_with_best]
    return f"The best {subject} is at step {curve.best}. {_ties(tied)}"


def by_model(board: Board, title: str, grid: Grid) -> list[Table]:
    rows = [{"model": each.model} | _cells(grid, each.model) for each in board.ranked]
    return table_of(title, rows, doubts=board.caveats) if grid else []


def _cells(grid: Grid, model: str) -> dict[str, str]:
    return {name: accuracy(own[model].score) if model in own else "-" for name, own in grid.items()}


def scores(link: Link) -> list[Table]:
    rows = [
        {"model": model, link.primitives: percent(first), link.downstream: percent(second)}
        for model, (first, second) in link.scores.items()
    ]
    return table_of("Accuracy on both", rows, doubts=link.caveats)


def correlations(link: Link) -> list[Table]:
    few = len(link.scores) < FEWEST_MODELS
    why_not = f"it needs {FEWEST_MODELS} models ranked on both" if few else "all models tie"
    rows = [
        {"items": name, "models": str(len(link.scores)), "not computed": why_not}
        if found is None
        else {
            "items": name,
            "models": str(found.models),
            "Spearman": f"{found.rho:+.4f}",
            "p": p_value(found.p),
            "95% interval": _between(found.interval),
            "without one model": _between(found.leave_one_out),
        }
        for name, found in link.correlations.items()
    ]
    title = f"Correlation of {link.primitives} with {link.downstream}"
    return table_of(title, rows, doubts=link.caveats)


def regression(link: Link) -> Iterator[tuple[list[Term], list[Table]]]:
    """Yields the terms and the table of each stage, where there were models enough to fit."""
    if not (fit := link.regression):
        return
    title, note = f"Logistic regression of hits on {link.downstream}", ""
    if fit.reference is not None:
        note = (
            f"A coefficient is the change in the log-odds of a hit. Models are compared with "
            f"{fit.reference}. "
            f"{count(fit.observations, 'answer')}, errors clustered by "
            f"{count(fit.screenshots, 'screenshot')}, pseudo-R2 {fit.pseudo_r2:.3f}."
        )
    yield fit.item_level, _terms(title, fit.item_level, note, link)
    title = f"Model effects on {link.downstream}, by accuracy on {link.primitives}"
    note = (
        "A coefficient is the change in a model's log-odds when it scores 10 points more on that "
        "primitive. Each row is a separate fit, with one point for each model. p is not "
        "corrected for the number of tests. A correlation does not show a cause."
    )
    yield fit.model_level, _terms(title, fit.model_level, note, link)


def _terms(title: str, terms: list[Term], note: str, link: Link) -> list[Table]:
    rows = [
        {
            "term": term.name,
            "coefficient": "not identified" if term.unidentified else f"{term.coefficient:+.3f}",
            "95% interval": _between(term.interval),
            "p": p_value(term.p),
        }
        for term in terms
    ]
    reasons: dict[str, list[str]] = {}
    for term in terms:
        if term.unidentified:
            reasons.setdefault(term.unidentified, []).append(term.name)
    why = [f"Not identified: {', '.join(names)} ({why})." for why, names in reasons.items()]
    return table_of(title, rows, " ".join([note, *why]).strip(), link.caveats)


def _between(ends: tuple[float, float] | None) -> str:
    return "-" if ends is None else "{:+.2f} to {:+.2f}".format(*ends)
