"""Origins: how a browser names the site that a page came from."""

import re

_ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[1-9][0-9]{0,4}))?/?"
)
_USUAL_PORTS = {"http": 80, "https": 443}


def checked_origin(text: str) -> str:
    """The origin as a browser sends it. Raises `ValueError`."""
    match = _ORIGIN.fullmatch(text.strip().lower())
    if not match or (port := int(match["port"] or _USUAL_PORTS[match["scheme"]])) >= 2**16:
        raise ValueError(
            f"{text[:80]!r} is not an origin; give the start of your page's address, with no "
            "path or wildcard, as in http://localhost:3000"
        )
    origin = f"{match['scheme']}://{match['host']}"
    return origin if port == _USUAL_PORTS[match["scheme"]] else f"{origin}:{port}"
