"""Linux's SPI device file, used directly, so that installing needs no compiler."""

import os
import stat
import struct
import sys
from typing import Protocol

from firmware_bridge.wording import TroubleError

DEFAULT_PATH = "/dev/spidev0.0"
LONGEST_TRANSFER = 4096
"""The driver's buffer, unless `spidev.bufsiz` raises it."""

# From <linux/spi/spidev.h>.
_SET_MODE = 0x40016B01
_SET_BITS_PER_WORD = 0x40016B03
_SET_SPEED_HZ = 0x40046B04


class Spi(Protocol):
    def open(self, hz: int) -> None: ...

    def write(self, data: bytes) -> None:
        """Send the bytes in one transfer."""

    def close(self) -> None: ...


class SpiDevice:
    """A named pipe may stand in for the device, so that another process can watch the bytes."""

    def __init__(self, path: str = DEFAULT_PATH) -> None:
        self._path = path
        self._file = -1

    def open(self, hz: int) -> None:
        if sys.platform == "win32":
            raise TroubleError("no_spi_on_windows")
        import fcntl

        try:
            self._file = os.open(self._path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            raise self._why_not(error) from None
        try:
            if not stat.S_ISFIFO(os.fstat(self._file).st_mode):
                fcntl.ioctl(self._file, _SET_MODE, struct.pack("B", 0))
                fcntl.ioctl(self._file, _SET_BITS_PER_WORD, struct.pack("B", 8))
                fcntl.ioctl(self._file, _SET_SPEED_HZ, struct.pack("I", hz))
        except OSError as error:
            self.close()
            raise self._why_not(error) from None

    def write(self, data: bytes) -> None:
        try:
            os.write(self._file, data)
        except OSError as error:
            kind = "strip_too_long" if len(data) > LONGEST_TRANSFER else "leds_unset"
            raise TroubleError(kind, path=self._path, error=error.strerror) from None

    def close(self) -> None:
        os.close(self._file)

    def _why_not(self, error: OSError) -> TroubleError:
        if isinstance(error, FileNotFoundError):
            return TroubleError("spi_missing", path=self._path)
        if isinstance(error, PermissionError):
            return TroubleError("spi_forbidden", path=self._path)
        return TroubleError("not_spi", path=self._path, error=error.strerror, usual=DEFAULT_PATH)
