"""Keeping other sites out: the checks on every request, and the headers on every reply."""

import re
import socket
from collections.abc import Iterable
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crownhead.origins import checked_origin
from crownhead.web.replies import RequestError

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")
_LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")
"""Nobody can register a name in these."""
_READING = ("GET", "HEAD")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self' ws://{host} wss://{host}; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guarded:
    """ASGI middleware. `names` are host names, other than local ones, that lead to this server.

    Pages from `origins` may call it as a program does: with the secret in a header, or as anyone.
    """

    def __init__(
        self, app: ASGIApp, names: Iterable[str] = (), origins: Iterable[str] = ()
    ) -> None:
        self._origins = set(map(checked_origin, origins))
        self._app = CORSMiddleware(
            app,
            allow_origins=list(self._origins),
            allow_methods=["*"],
            allow_headers=["Authorization"],
            expose_headers=["Content-Disposition", "Retry-After"],
        )
        self._names = {name.lower() for name in (*names, socket.gethostname())}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"http://{host}").lower()
        own = origin in (f"http://{host}", f"https://{host}")
        listed = not own and origin in self._origins
        if listed:  # A browser that is unlocked sends its cookie from any port of this host.
            del MutableHeaders(scope=scope)["cookie"]
        own &= headers.get("sec-fetch-site") not in ("cross-site", "same-site")
        objection = self._objection(host, own or listed or scope.get("method") in _READING)
        if objection and scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        # A policy cannot name an IPv6 address. It names the host for Safari's WebSockets.
        policy = _POLICY.format(host="localhost" if objection or "[" in host else host)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                reply = MutableHeaders(scope=message)
                for name, value in {**_HEADERS, "Content-Security-Policy": policy}.items():
                    reply.setdefault(name, value)
            await send(message)

        app = RequestError(objection, 403).reply() if objection else self._app
        return await app(scope, receive, send_with_headers)

    def _objection(self, host: str, welcome: bool) -> str | None:
        if not self._is_ours(host):
            return (
                "this server does not answer to that name; use its address, "
                "or add the name to `names` in its settings"
            )
        if not welcome:
            return "that request came from another site; use this server's own page"
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at our address, and so pass for our page."""
        match = _HOST.fullmatch(host)
        if not match:
            return False
        name = (match["six"] or match["name"]).removesuffix(".")
        if "." not in name or name.endswith(_LOCAL_DOMAINS) or name in self._names:
            return True
        try:
            ip_address(name)
        except ValueError:
            return False
        return True
