"""A table's side of the hall on the command line: `hall join`, `hall leave`, and `play`'s link."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from crownhead.cli.errors import fail, failing_on, printable, warn
from crownhead.cli.printing import printing
from crownhead.hall.errors import HallError
from crownhead.hall.files import membership_file

if TYPE_CHECKING:
    from crownhead.hall.link.membership import Membership


def join(
    address: Annotated[
        str, typer.Argument(metavar="ADDRESS", help="The hall's address, as in 192.168.1.20:8100.")
    ],
    code: Annotated[
        str,
        typer.Argument(
            metavar="CODE", help="This board's code, under Tables on the arbiter's screen."
        ),
    ],
) -> None:
    """On a table: join a hall. From then on, `crownhead play` plays that hall's games."""
    from crownhead.hall.link import membership

    with failing_on(HallError):
        joined = membership.join(address, code)
        membership.save_membership(membership_file(), joined)
    with printing():
        print(printable(f"{place_in_hall(joined)} Start `crownhead play`, or restart it."))


def leave() -> None:
    """On a table: leave the hall. Its games stay in the table's store."""
    try:
        membership_file().unlink()
        with printing():
            print("This table has left the hall. Restart `crownhead play` if it is running.")
    except FileNotFoundError:
        warn("this table is in no hall")
    except OSError as error:
        fail(f"cannot remove {membership_file()}: {error.strerror}; check its folder")


def joined_hall() -> Membership | None:
    if not membership_file().exists():  # A table at home does not load the hall's libraries.
        return None
    from crownhead.hall.link.membership import read_membership

    with failing_on(HallError):
        return read_membership(membership_file())


def place_in_hall(joined: Membership) -> str:
    return f"This table is board {joined.board} of {joined.event}."
