"""The boards' places in the hall: a code to join with, and then credentials of their own."""

import hmac
import secrets
from collections.abc import Iterable
from typing import Self

from crownhead.hall.event.model import Fact
from crownhead.hall.link.messages import signature

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""Without those that are read as one another."""


class Keys(Fact):
    """The hall's own name on the broker, and its secrets."""

    stored_as = "Keys"
    hall: str
    secret: str
    password: str

    @classmethod
    def new(cls) -> Self:
        password = "-".join(new_code(4).lower() for _ in range(3))
        return cls(hall=secrets.token_hex(4), secret=secrets.token_hex(32), password=password)


class Seat(Fact):
    stored_as = "Seat"
    board: int
    code: str = ""
    """Good for one table, which then replaces any that sat here before."""
    account: str = ""
    secret: str = ""

    def taken(self) -> "Seat":
        account = f"board{self.board}-{secrets.token_hex(4)}"
        return Seat(board=self.board, account=account, secret=secrets.token_hex(32))


def new_code(length: int = 6) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def seat_with(code: str, seats: Iterable[Seat]) -> Seat | None:
    typed = "".join(filter(str.isalnum, code.upper())).encode()
    return next((s for s in seats if s.code and hmac.compare_digest(typed, s.code.encode())), None)


def broker_password(secret: str) -> str:
    """The secret itself signs messages, so it never goes to the broker."""
    return signature(secret, b"broker")
