"""A virtual DGT on a pseudo-terminal, with a cable that can be pulled."""

import os
import select
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from crownhead.simulator.dgt.board import VirtualDgt
from rules import Position

_STEP_S = 0.005


class DgtEmulator(VirtualDgt):
    """While it is entered and plugged in, `path` is a link to its serial port.

    It runs in real time, and takes the options of `VirtualDgt`.
    """

    def __init__(self, path: Path, start: Position, **options: Any) -> None:
        super().__init__(start, lambda: time.monotonic_ns() // 1_000_000, **options)
        self.port = str(path)
        self._path = path
        self._pulled = threading.Event()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        self.plug_in()
        return self

    def __exit__(self, *exception: object) -> None:
        self.unplug()

    def plug_in(self) -> None:
        if self._thread:
            return
        import tty  # not on Windows, where the rest of the simulator still works

        board_end, host_end = os.openpty()
        tty.setraw(host_end)
        os.set_blocking(board_end, False)
        self._path.symlink_to(os.ttyname(host_end))
        self.power_on()
        self._pulled.clear()
        self._thread = threading.Thread(target=self._serve, args=(board_end, host_end), daemon=True)
        self._thread.start()

    def unplug(self) -> None:
        """The board loses its power too. Pieces and lever can still be moved; the clock runs on."""
        if thread := self._thread:
            self._thread = None
            self._path.unlink()
            self._pulled.set()
            thread.join()
            self.power_off()

    def _serve(self, board_end: int, host_end: int) -> None:
        # The host's end is held open here as well, or reading fails until a host has opened it.
        try:
            while not self._pulled.is_set():
                readable, _, _ = select.select([board_end], [], [], _STEP_S)
                answer = self.exchange(os.read(board_end, 256) if readable else b"")
                with suppress(BlockingIOError):  # as on a real line, unread bytes are lost
                    os.write(board_end, answer)
        finally:
            os.close(board_end)
            os.close(host_end)
