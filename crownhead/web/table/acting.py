"""The routes that give the referee commands."""

from dataclasses import replace

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from crownhead.settings import MAX_DELAY_S
from crownhead.table import Table
from crownhead.web.lock import Lock
from crownhead.web.replies import RequestError, Shape, json_reply, read_json
from crownhead.web.table.feed import Feed
from crownhead.web.table.terms import TagsForm, TermsForm
from crownhead.web.table.visitor import SimulatedBoard
from crownhead.web.table.watching import LEVER
from rules.referee import CommandError, Input, NewGame, Press, SetTags, parse_command


class _Command(Shape):
    command: str


class _Delay(Shape):
    seconds: float = Field(ge=0, le=MAX_DELAY_S)


class Acting:
    def __init__(self, table: Table, feed: Feed, lock: Lock, demo: SimulatedBoard | None) -> None:
        self._table, self._feed, self._lock, self._demo = table, feed, lock, demo

    def routes(self) -> list[BaseRoute]:
        only = self._lock.only
        return [
            Route("/api/command", self._command, methods=["POST"]),
            Route("/api/new", only(self._new_game), methods=["POST"]),
            Route("/api/tags", only(self._tags), methods=["POST"]),
            Route("/api/delay", only(self._delay), methods=["POST"]),
        ]

    async def _command(self, request: Request) -> Response:
        self._lock.require(request, LEVER)
        try:
            command = parse_command((await read_json(request, _Command)).command, self._table.now())
        except CommandError as error:
            raise RequestError(str(error)) from None
        if not isinstance(command, Press):
            self._lock.require(request)
        elif self._table.status.turned:  # The page names the record's sides; a lever, its ends.
            command = replace(command, side=command.side.opponent)
        return await self._ask(command)

    async def _new_game(self, request: Request) -> Response:
        terms = (await read_json(request, TermsForm)).over(self._table.sitting.terms)
        return await self._ask(NewGame(self._table.now(), terms=terms))

    async def _tags(self, request: Request) -> Response:
        tags = (await read_json(request, TagsForm)).tags()
        known = self._table.status.game.tags
        changed = {name: text for name, text in tags.items() if text != known.get(name, "")}
        return await self._ask(SetTags(self._table.now(), changed))

    async def _delay(self, request: Request) -> Response:
        self._feed.delay = (await read_json(request, _Delay)).seconds
        return json_reply({})

    async def _ask(self, command: Input) -> Response:
        ask = self._demo.ask if self._demo else self._table.ask
        if refusal := await run_in_threadpool(ask, command):
            raise RequestError(refusal, 409)
        return json_reply({})
