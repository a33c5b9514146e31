"""What `train --search` adds to the train command."""

import sys

from engine.runs.candidates import name_of
from engine.runs.search import Board, Search
from playground.cli.failures import on_interrupt
from playground.cli.output import note, print_table

MOST_LISTED = 10


def run_search(search: Search) -> None:
    """Say so whenever the best blend has improved. Ctrl+C keeps what has finished."""
    best = float("inf")
    with on_interrupt(search.cancel):
        for board in search.run():
            if board.progress and (loss := board.progress[-1][1]) < best:
                best = loss
                note(
                    f"[{search.elapsed:.0f} s] {board.tried} designs tried; a blend of "
                    f"{len(board.blend)} has {loss:.1%} of the first one's loss"
                )


def print_leaderboard(board: Board) -> None:
    lines = [
        (
            str(name_of(entry.project.design)) + " (the first)" * (number == 0),
            f"{entry.project.training.lr:g}",
            f"{entry.parameters:,}",
            f"{entry.folds}/{entry.project.data.folds}",
            f"{entry.loss:.1%}",
            "yes" * (number in board.blend),
        )
        for place, (number, entry) in enumerate(board.ranked)
        if entry.loss is not None and (place < MOST_LISTED or number in (0, *board.blend))
    ]
    print_table(("design", "rate", "parameters", "folds", "loss", "in the blend"), lines)
    print("\nLosses are shares of the first design's, on the same folds.\n")
    sys.stdout.flush()


def search_as_json(search: Search) -> object:
    board = search.board
    leaderboard = [
        {
            "name": str(name_of(entry.project.design)),
            "parameters": entry.parameters,
            "folds": entry.folds,
            "relative_loss": entry.loss,
            "in_blend": number in board.blend,
        }
        for number, entry in board.ranked
    ]
    return {"seconds": search.elapsed, "designs": board.tried, "leaderboard": leaderboard}
