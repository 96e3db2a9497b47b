"""`crownhead games`."""

import typer

from crownhead.cli.games.deleting import delete, undelete
from crownhead.cli.games.editing import edit
from crownhead.cli.games.exchange import export, import_files
from crownhead.cli.games.replaying import replay
from crownhead.cli.games.view import list_games, show

__all__: list[str] = []

games = typer.Typer(
    help="List, export, import, edit, delete and replay the stored games.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
games.command("list")(list_games)
games.command()(show)
games.command()(export)
games.command("import")(import_files)
games.command()(edit)
games.command()(delete)
games.command()(undelete)
games.command()(replay)
