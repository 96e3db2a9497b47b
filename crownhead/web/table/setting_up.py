"""The routes of the Set up view. All need the PIN."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from crownhead.sections import Share
from crownhead.table.rig import Rig
from crownhead.web.lock import Lock
from crownhead.web.replies import RequestError, Shape, download, json_reply, read_json
from crownhead.web.table import adjustments, camera
from crownhead.web.table.procedure import Procedure
from crownhead.web.views import Json
from rules.referee import Event, Final, Input, Reading, Status, describe

_LOG_LINES = 100


class _Levels(Shape):
    brightness: Share | None = None
    volume: Share | None = None


class _Lights(Shape):
    squares: frozenset[int]


class _Corners(Shape):
    corners: Annotated[list[tuple[float, float]], Field(min_length=4, max_length=4)] | None


class _Start(Shape):
    name: Literal["setup", "doctor", "examine"]
    camera: str = Field("", max_length=500)


class _Answer(Shape):
    answer: str


class SettingUp:
    def __init__(self, rig: Rig, lock: Lock) -> None:
        self._rig, self._lock = rig, lock
        self._log: deque[Json] = deque(maxlen=_LOG_LINES)
        self._reading: Reading | None = None
        self._procedure: Procedure | None = None
        rig.table.attach(self, arbiter=True)
        rig.table.overhear(self._hear)

    def routes(self) -> list[BaseRoute]:
        looks = {"": self._state, "/camera.jpg": self._picture, "/journal": self._journal}
        changes = {
            "/levels": self._levels,
            "/lights": self._lights,
            "/corners": self._corners,
            "/start": self._start,
            "/answer": self._answer,
            "/stop": self._stop,
        }
        return [
            Route(f"/api/setup{path}", self._lock.only(endpoint), methods=[method])
            for method, endpoints in (("GET", looks), ("POST", changes))
            for path, endpoint in endpoints.items()
        ]

    def publish(self, events: Sequence[Event], status: Status) -> None:
        for call in (call for call in events if not isinstance(call, Final)):
            text = describe(call, status.names, status.position.variant)
            self._log.append({"time": f"{datetime.now():%H:%M:%S}", "text": text})

    def close(self) -> None:
        if self._procedure:
            self._procedure.stop()

    def _hear(self, item: Input) -> None:
        if isinstance(item, Reading):
            self._reading = item

    async def _state(self, _: Request) -> Response:
        rig, reading, parts = self._rig, self._reading, self._rig.parts
        seen = reading and {
            name: sorted(getattr(reading, name))
            for name in ("occupied", "unseen", "black", "white", "kings")
        }
        return json_reply(
            {
                "sensor": rig.settings.sensor if rig.sensors else "recording",
                "trouble": rig.trouble,
                "reading": seen,
                "brightness": parts["strip"].brightness if "strip" in parts else None,
                "volume": parts["voice"].volume if "voice" in parts else None,
                "camera": camera.view_json(rig),
                "procedures": bool(rig.file and rig.sensors),
                "procedure": self._procedure and self._procedure.report,
                "log": list(self._log.copy()),
            }
        )

    async def _picture(self, _: Request) -> Response:
        return Response(await run_in_threadpool(camera.jpeg, self._rig), media_type="image/jpeg")

    async def _journal(self, _: Request) -> Response:
        return download("\n".join([*self._rig.table.sitting.journal(), ""]), "journal.jsonl")

    async def _levels(self, request: Request) -> Response:
        levels = (await read_json(request, _Levels)).model_dump(exclude_none=True)
        notes = [
            await run_in_threadpool(adjustments.set_level, self._rig, name, share)
            for name, share in levels.items()
        ]
        return json_reply({"note": " ".join(filter(None, notes))})

    async def _lights(self, request: Request) -> Response:
        squares, status = (await read_json(request, _Lights)).squares, self._rig.table.status
        if not (leds := self._rig.parts.get("leds")):
            raise RequestError("this table has no LEDs; name them under [leds]", 409)
        if not squares <= set(status.position.variant.board.squares):
            raise RequestError("not all of those are squares of this board")
        if squares:
            bare = Status(status.t, replace(status.game, outcome=None), status.position)
            leds.publish([], replace(bare, to_fill=squares))
        else:
            adjustments.announce(self._rig, "The LEDs show the game again.")
        return json_reply({})

    async def _corners(self, request: Request) -> Response:
        corners = (await read_json(request, _Corners)).corners
        self._require_no_procedure()
        camera.check_corners(self._rig, corners)
        note = await run_in_threadpool(adjustments.set_corners, self._rig, corners)
        return json_reply({"note": note})

    async def _start(self, request: Request) -> Response:
        order, rig = await read_json(request, _Start), self._rig
        if not (rig.file and rig.sensors):
            raise RequestError("this table has no real devices; use `crownhead play`", 409)
        self._require_no_procedure()
        status = rig.table.status
        if status.game.entries and not (status.game.outcome or status.paused):
            raise RequestError("the referee cannot see the board meanwhile; pause the game", 409)
        self._procedure = Procedure(rig, order.name, order.camera.strip())
        return json_reply({})

    async def _answer(self, request: Request) -> Response:
        answer = (await read_json(request, _Answer)).answer
        if not (self._procedure and self._procedure.answer(answer)):
            raise RequestError("that is no answer to what is being asked now", 409)
        return json_reply({})

    async def _stop(self, _: Request) -> Response:
        await run_in_threadpool(self.close)
        self._procedure = None
        return json_reply({})

    def _require_no_procedure(self) -> None:
        if self._procedure and self._procedure.report["running"]:
            raise RequestError("the devices are being set up or tested; end that first", 409)
