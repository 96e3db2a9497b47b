"""Made-up games with variations, as the referee and the edits make them."""

from dataclasses import replace

from hypothesis import strategies as st

from rules import ENGLISH, VARIANTS, Game, Ply, Position, Setup, Side, Times
from rules.pdn.variations import with_variation
from tests.rules.pdn.made_up import random_position

_WORDS = ["", "", "", "Better (by far) than 9-13", "1-0 * [so]"]


def _entry(rng, position):
    if rng.random() < 0.06 or not position.legal_moves:
        return Setup(random_position(rng, position.variant), rng.choice(_WORDS))
    clocks = Times(1000 * rng.randrange(300), 1000 * rng.randrange(300), rng.choice(list(Side)))
    return Ply(
        rng.choice(position.legal_moves),
        rng.choice(_WORDS),
        clocks=rng.choice([None, clocks]),
        inferred=rng.random() < 0.1,
        glyphs=rng.choice([(), (), ("!?",), ("$14",)]),
    )


def _grown(rng, game, least, depth):
    """The game with more entries, and with variations that hang on those alone."""
    since = len(game.entries)
    for _ in range(rng.randint(least, 6)):
        game = replace(game, entries=(*game.entries, _entry(rng, game.position)))
    for _ in range(rng.randint(0, depth + 1) if depth else 0):
        index = rng.randint(since, len(game.entries))
        stem = replace(game, entries=game.entries[:index])
        line = _grown(rng, stem, 1, depth - 1).entries[index:]
        varied = with_variation(game, index, line, rng.choice(["", "Taken back."]))
        if varied.entries[:since] == game.entries[:since]:
            game = varied
    return game


@st.composite
def varied_games(draw):
    rng = draw(st.randoms(use_true_random=True))
    variant = rng.choice([ENGLISH, ENGLISH.casual, VARIANTS["russian"], VARIANTS["international"]])
    start = rng.choice([Position.start(variant), random_position(rng, variant)])
    return _grown(rng, Game(start, comment=rng.choice(_WORDS)), 0, 2)
