"""Telling a game that is being played from one that was left open.

Each running table holds one numbered lock beside the store, and marks its game with that number.
The system frees the lock however the program ends.
"""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout


def take_seat(store: Path, seat: int) -> BaseFileLock | None:
    """The lock, held, unless another has it. Any thread may release it."""
    lock = FileLock(store.with_suffix(f".seat-{seat}"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def is_taken(store: Path, seat: int | None) -> bool:
    if seat and (lock := take_seat(store, seat)):
        lock.release()
        return False
    return bool(seat)
