"""A sensor: any board that sends its occupied squares as a line, `1 2 3 21 22`, on each change.

sensor_file.file = "sensor.py"
"""

import os

from serial import Serial
from serial.threaded import LineReader, ReaderThread

from rules.referee import Notice, Reading

PORT = os.environ.get("MY_BOARD_PORT", "/dev/ttyACM0")


def connect(board, send, now):
    """The result is entered when the table starts, and left when it stops."""
    squares = {str(square): square for square in board.squares}

    class Lines(LineReader):
        def handle_line(self, line):
            if set(words := line.split()) <= squares.keys():
                send(Reading(now(), frozenset(map(squares.get, words))))

        def connection_lost(self, error):
            if error:
                send(Reading(now(), frozenset(), unseen=frozenset(board.squares)))
                send(Notice(now(), "my_board", f"The board on {PORT} has gone: {error}"))

    return ReaderThread(Serial(PORT, 115200), Lines)
