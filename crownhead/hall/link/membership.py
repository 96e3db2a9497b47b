"""A table's place in a hall: getting it with a code, and keeping it on disk."""

import json
import ssl
from pathlib import Path
from urllib.parse import urlsplit

from boltons.fileutils import atomic_save
from pydantic import ValidationError

from crownhead.hall.errors import HallError
from crownhead.hall.event.model import Value
from crownhead.hall.link.connection import Login
from crownhead.hall.link.messages import MAX_MESSAGE_BYTES, MESSAGE_FORMAT, Plan
from rules import VARIANTS

_JOIN_SECONDS = 15


class _Versioned(Value):
    format: int = MESSAGE_FORMAT


class Membership(_Versioned):
    hall: str
    event: str
    variant: str
    board: int
    account: str
    secret: str
    login: Login
    """With no host, the broker is on the hall's computer."""
    plan: Plan = Plan()


def join(address: str, code: str) -> Membership:
    """Exchange a code for credentials, at the address of the hall's pages."""
    import httpx  # A table that has joined does not need it, and it is slow to load.

    client = httpx.Client(verify=ssl.create_default_context(), trust_env=False)
    try:
        given = urlsplit(address if "://" in address else f"http://{address}")
        url = httpx.URL(scheme=given.scheme, host=given.hostname, port=given.port, path="/join")
        request = client.stream("POST", url, json={"code": code}, timeout=_JOIN_SECONDS)
        with client, request as response:
            body = next(response.iter_bytes(MAX_MESSAGE_BYTES), b"")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise HallError(
            f"cannot reach a hall at {address} ({error}); give the address that "
            "`crownhead hall` prints, as in 192.168.1.20:8100"
        ) from None
    try:
        if not response.is_success:
            raise HallError(f"the hall says: {json.loads(body)['error']}")
        joined = _parsed(body)
    except (ValueError, LookupError, TypeError):
        raise HallError(f"what answers at {address} is not a hall of this version") from None
    login = joined.login.model_copy(update={"host": joined.login.host or url.host})
    return joined.model_copy(update={"login": login})


def read_membership(path: Path) -> Membership | None:
    try:
        with path.open("rb") as stream:
            return _parsed(stream.read(MAX_MESSAGE_BYTES))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError) as error:
        cause = "it is damaged" if isinstance(error, ValidationError) else error
        raise HallError(
            f"cannot read {path}: {cause}. Join the hall again, or run `crownhead hall leave`"
        ) from None


def save_membership(path: Path, membership: Membership) -> None:
    """Whole or not at all, and for this user's eyes alone."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_save(path, file_perms=0o600, overwrite_part=True) as stream:
            stream.write(membership.model_dump_json(indent=1).encode())
    except OSError as error:
        raise HallError(f"cannot write {path}: {error.strerror}; check that folder") from None


def _parsed(text: bytes) -> Membership:
    """The format is read first, as another version's fields may be quite different."""
    if _Versioned.model_validate_json(text).format == MESSAGE_FORMAT:
        membership = Membership.model_validate_json(text)
        if membership.variant in VARIANTS:
            return membership
    raise ValueError("it is of another version of Crownhead")
