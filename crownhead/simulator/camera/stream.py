"""An old phone as a camera: MJPEG over HTTP, on this machine only."""

import queue
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

import cv2

from vision.grid import Array

_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n"


class MjpegServer:
    """Sends each frame that it is shown to whoever is connected just then."""

    def __init__(self) -> None:
        self.connected = threading.Event()
        self._viewers: list[queue.SimpleQueue[bytes | None]] = []
        self._up = True
        serve = self._serve

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    serve(self)

            def log_message(self, *_: object) -> None:
                """Keeps the requests off the terminal."""

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.drop_out()
        self._server.shutdown()
        self._server.server_close()

    def show(self, frame: Array) -> None:
        self.send(cv2.imencode(".jpg", frame)[1].tobytes())

    def send(self, jpeg: bytes) -> None:
        for viewer in self._viewers:
            viewer.put(_PART % (len(jpeg), jpeg))

    def drop_out(self) -> None:
        """Hangs up, and turns everyone away until `come_back`."""
        self._up = False
        self.connected.clear()
        viewers, self._viewers = self._viewers, []
        for viewer in viewers:
            viewer.put(None)

    def come_back(self) -> None:
        self._up = True

    def _serve(self, request: BaseHTTPRequestHandler) -> None:
        if not self._up:
            request.send_error(503)
            return
        request.send_response(200)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        parts: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._viewers.append(parts)
        self.connected.set()
        try:
            while (part := parts.get()) is not None:
                request.wfile.write(part)
        finally:
            self._viewers = [viewer for viewer in self._viewers if viewer is not parts]
