"""Writes for a terminal: briefly by default, and in full for -v."""

from hitbox.analysis.summary import Check, Summary
from hitbox.core.text import printable
from hitbox.reports import sentences
from hitbox.reports.terminal import brief, full
from hitbox.reports.terminal.full import leaderboard_lines
from hitbox.reports.terminal.layout import check_lines

__all__ = ["comparison_lines", "leaderboard_lines", "summary_lines"]


def summary_lines(summary: Summary, verbose: bool = False) -> list[str]:
    return [printable(line) for line in (full if verbose else brief).summary_lines(summary)]


def comparison_lines(checks: list[Check], verbose: bool = False) -> list[str]:
    """Leads with the check that decides the exit code."""
    if verbose:
        return [*full.checks_in_full(checks), *full.flip_lines(checks)]
    return [*check_lines(sentences.notable(checks)), brief.more("Add -v for every slice and item.")]
