"""Loading only the command that is run, so that no command pays for another's imports."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from crownhead.cli.errors import fail


def lazy_group(names: Sequence[str]) -> type[TyperGroup]:
    """A group whose command `x` is the function, or the `Typer`, `x` of `crownhead/cli/x.py`."""

    class LazyGroup(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return list(dict.fromkeys([*names, *self.commands]))

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            # For a name that is mistyped, Typer looks among all the commands for one like it.
            for name in [cmd_name] if cmd_name in names else names:
                if name not in self.commands:
                    self.add_command(_loaded(name), name)
            return self.commands.get(cmd_name)

        def invoke(self, ctx: Any) -> Any:
            try:
                return super().invoke(ctx)
            except OSError as error:
                # Even asking whether a file exists can fail, as in someone else's folder.
                if error.filename is None:
                    raise
                fix = "check the path and its permissions"
                fail(f"cannot use {error.filename}: {error.strerror}; {fix}")

    return LazyGroup


def _loaded(name: str) -> Any:
    found = getattr(import_module(f"crownhead.cli.{name}"), name)
    holder = typer.Typer(rich_markup_mode=None)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name)
    else:
        holder.command(name)(found)
    return typer.main.get_group(holder).commands[name]
