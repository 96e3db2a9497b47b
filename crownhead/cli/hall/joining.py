"""A table's side of the hall on the command line: `hall join`, `hall leave`, and `play`'s link."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from crownhead.cli.errors import fail, printable, warn
from crownhead.cli.hall.serving import explained
from crownhead.cli.printing import printing

if TYPE_CHECKING:
    from crownhead.hall.link.membership import Membership
    from crownhead.table import Table
    from crownhead.web.table import TablePage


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
    from crownhead.hall.files import membership_file
    from crownhead.hall.link import membership

    with explained():
        joined = membership.join(address, code)
        membership.save_membership(membership_file(), joined)
    with printing():
        print(printable(f"{_place(joined)} Start `crownhead play`, or restart it."))


def leave() -> None:
    """On a table: leave the hall. Its games stay in the table's store."""
    from crownhead.hall.files import membership_file

    try:
        membership_file().unlink()
        with printing():
            print("This table has left the hall. Restart `crownhead play` if it is running.")
    except FileNotFoundError:
        warn("this table is in no hall")
    except OSError as error:
        fail(f"cannot remove {membership_file()}: {error.strerror}; check its folder")


def joined_hall() -> Membership | None:
    from crownhead.hall.files import membership_file

    if not membership_file().exists():  # A table at home does not load the hall's libraries.
        return None
    from crownhead.hall.link.membership import read_membership

    with explained():
        return read_membership(membership_file())


def link_to_hall(
    table: Table, joined: Membership, held: ExitStack, page: TablePage | None, own_delay: float
) -> None:
    from crownhead import home
    from crownhead.hall.files import membership_file
    from crownhead.hall.link.table_link import TableLink

    def hold_back(seconds: float) -> None:
        if page:
            page.feed.delay = max(seconds, own_delay)

    warn(f"{_place(joined)} `crownhead hall leave` ends that.")
    with explained():
        held.enter_context(
            TableLink(table, joined, membership_file(), home.store_file(), hold_back)
        )


def _place(joined: Membership) -> str:
    return f"This table is board {joined.board} of {joined.event}."
