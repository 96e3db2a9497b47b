"""Round robins. A match is a round robin of two players, played as often as it has rounds."""

from collections.abc import Sequence

from crownhead.hall.event.model import Pairing, Round


def round_robin(names: Sequence[str], cycles: int = 1) -> list[Round]:
    """Berger's tables: everyone meets once a cycle, and each cycle changes the colours."""
    seats: list[str | None] = [*names, *[None] * (len(names) % 2)]
    circle = len(seats) - 1
    rounds = []
    for count in range(circle * cycles):
        cycle, turn = divmod(count, circle)
        head = turn * len(seats) // 2 % circle
        meetings = [(circle, head) if turn % 2 else (head, circle)]
        meetings += [((head + n) % circle, (head - n) % circle) for n in range(1, len(seats) // 2)]
        pairs = [[name for at in meeting if (name := seats[at])] for meeting in meetings]
        games = [pair[::-1] if cycle % 2 else pair for pair in pairs if len(pair) == 2]
        pairings = (Pairing(board=n, first=a, second=b) for n, (a, b) in enumerate(games, 1))
        byes = tuple(pair[0] for pair in pairs if len(pair) == 1)
        rounds.append(Round(number=count + 1, pairings=tuple(pairings), byes=byes))
    return rounds
