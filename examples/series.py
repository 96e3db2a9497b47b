"""A series: endings, each to be played again until White has won it.

series_file.file = "series.py"
"""

from dataclasses import replace

from rules import Side, read_fen

ENDINGS = [read_fen(fen) for fen in ("W:WK22,K23:BK1", "W:WK14,K15,K16:BK1,K28")]


def next_game(terms, last):
    """`last` is None for the first game. Unlike a variable, it outlasts a restart in mid-game."""
    number = ENDINGS.index(last.start) if last and last.start in ENDINGS else 0
    if last and last.outcome and last.outcome.winner is Side.WHITE:
        number = (number + 1) % len(ENDINGS)
    return replace(terms, start=ENDINGS[number], tags={**terms.tags, "Round": str(number + 1)})
