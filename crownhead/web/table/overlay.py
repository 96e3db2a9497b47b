"""The game on a clear ground, as a browser source for a stream."""

from pathlib import Path

from starlette.routing import BaseRoute, Route

from crownhead.web.site import page


def overlay_routes() -> list[BaseRoute]:
    return [Route("/overlay", page(Path("table/overlay.html")))]
