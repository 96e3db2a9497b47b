"""The kinds of live camera, behind one small interface."""

from __future__ import annotations

import re
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Protocol
from urllib.parse import urlsplit

import cv2

from vision.errors import VisionError
from vision.grid import Array
from vision.pictures import decode_picture
from vision.video import quieten_decoders

TIMEOUT_S = 3
WANTED_SIZE = (1280, 720)
MAX_JPEG_BYTES = 20_000_000
_STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps")
_MOST_BAD_FRAMES = 25


class Camera(Protocol):
    def frame(self) -> Array:
        """Waits for the next frame. Raises `VisionError` when there will be no more."""

    def close(self) -> None: ...


def is_stream(source: str) -> bool:
    return "://" in source


def shown(source: str) -> str:
    """A source as it may be printed and journalled: without a password."""
    return re.sub(r"//[^/]*@", "//", source).partition("?")[0]


def opener(source: str) -> Callable[[], Camera]:
    """What connects to a source. Raises `VisionError` if the source makes no sense."""
    if source == "picamera":
        return RibbonCamera
    if re.fullmatch(r"[0-9]{1,3}", source):
        return partial(Webcam, int(source))
    if source.startswith("/") and not Path(source).is_file():
        return partial(Webcam, source)
    try:
        address = urlsplit(source)
        usable = address.scheme in _STREAM_SCHEMES and address.hostname and address.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise VisionError(
            f"{shown(source)!r} is not a camera; give a number such as 0, a device such as "
            "/dev/video0, picamera, or an http or rtsp address, and not a recording"
        )
    return partial(_http_camera if address.scheme.startswith("http") else FfmpegStream, source)


class _Capture:
    _capture: cv2.VideoCapture

    def frame(self) -> Array:
        delivered, frame = self._capture.read()
        if not delivered:
            raise VisionError("it has stopped sending pictures; check its cable or its network")
        return frame

    def close(self) -> None:
        self._capture.release()


class Webcam(_Capture):
    def __init__(self, device: int | str) -> None:
        quieten_decoders()
        # Windows' default backend can take many seconds to open a camera.
        backends = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}
        self._capture = cv2.VideoCapture(device, backends.get(sys.platform, cv2.CAP_ANY))
        if not self._capture.isOpened():
            raise VisionError(
                f"camera {device} cannot be opened; plug it in, close other programs that use it, "
                "allow this one to use it, or try another number"
            )
        # Uncompressed frames of this size are too much for USB 2.
        self._capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])


class FfmpegStream(_Capture):
    def __init__(self, url: str) -> None:
        quieten_decoders()
        wait = TIMEOUT_S * 1000
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 2 * wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
        self._capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
        if not self._capture.isOpened():
            raise VisionError(
                f"{shown(url)} sends no video; check the address of the stream, and that it is on"
            )


class RibbonCamera:
    """The Raspberry Pi's own camera, which OpenCV cannot open."""

    def __init__(self) -> None:
        try:
            from picamera2 import Picamera2
        except ImportError as error:
            raise VisionError(
                "picamera needs the picamera2 library; run `sudo apt install python3-picamera2` "
                "and let Crownhead's environment use the system's packages"
            ) from error
        try:
            self._camera = Picamera2()
            # This format is B, G, R in memory, as OpenCV wants it.
            main = {"format": "RGB888", "size": (1024, 768)}
            self._camera.configure(self._camera.create_preview_configuration(main=main))
            self._camera.start()
        except (IndexError, OSError, RuntimeError) as error:
            if hasattr(self, "_camera"):
                self.close()
            raise VisionError(
                "the ribbon camera cannot be opened; check its cable with `rpicam-hello`"
            ) from error

    def frame(self) -> Array:
        try:
            frame: Array = self._camera.capture_array()
        except (OSError, RuntimeError) as error:
            raise VisionError("the ribbon camera has stopped; check its cable") from error
        return frame

    def close(self) -> None:
        self._camera.close()


def _http_camera(url: str) -> Camera:
    import httpx  # Only a stream needs it, and it is slow to load.

    def chunks() -> Iterator[bytes]:
        with suppress(httpx.HTTPError):
            yield from response.iter_bytes()

    # A phone on the same network is never behind the proxy that the environment may name.
    request = partial(httpx.stream, trust_env=False, follow_redirects=True, timeout=TIMEOUT_S)
    with ExitStack() as held:
        try:
            response = held.enter_context(request("GET", url, verify=ssl.create_default_context()))
            if not response.is_success:
                raise httpx.HTTPError(response.reason_phrase)
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise VisionError(
                f"{shown(url)} gives no stream ({error}); "
                "check the address, and that the stream is on"
            ) from error
        if response.headers.get("content-type", "").lower().startswith("multipart/"):
            return MjpegStream(chunks(), held.pop_all().close)
    return FfmpegStream(url)


class MjpegStream:
    """JPEGs one after another over HTTP. FFmpeg would hold back seconds of them to probe it.

    They are found by their own marks: a multipart parser refuses a camera's sloppy boundaries.
    """

    def __init__(self, chunks: Iterator[bytes], close: Callable[[], None]) -> None:
        self._chunks, self._close, self._buffer = chunks, close, bytearray()

    def frame(self) -> Array:
        for _ in range(_MOST_BAD_FRAMES):
            packed = self._next_jpeg()
            try:
                return decode_picture(packed)
            except VisionError:
                continue
        raise VisionError("its pictures are damaged; set the stream to MJPEG")

    def _next_jpeg(self) -> bytes:
        while True:
            start = self._buffer.find(b"\xff\xd8\xff")
            if start >= 0 and (end := self._end_of_jpeg(start)):
                packed = bytes(self._buffer[start:end])
                del self._buffer[:end]
                return packed
            if len(self._buffer) > MAX_JPEG_BYTES:
                raise VisionError("it sends no JPEG under 20 MB; set the stream to smaller MJPEG")
            if not (chunk := next(self._chunks, b"")):
                raise VisionError("the stream has stopped; check the phone and the network")
            self._buffer += chunk

    def _end_of_jpeg(self, start: int) -> int | None:
        """Steps over the header's segments, where a thumbnail has an end mark of its own."""
        buffer, at = self._buffer, start + 2
        while at + 4 <= len(buffer) and buffer[at] == 0xFF and buffer[at + 1] not in (0xDA, 0xFF):
            at += 2 + int.from_bytes(buffer[at + 2 : at + 4], "big")
        end = buffer.find(b"\xff\xd9", at)
        return end + 2 if end >= 0 else None

    def close(self) -> None:
        self._close()
