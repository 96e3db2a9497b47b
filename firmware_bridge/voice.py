"""The output that speaks, through espeak-ng."""

import re
import shutil
import subprocess
import threading
from collections.abc import Sequence
from contextlib import ExitStack

from firmware_bridge.device import Now, Send
from firmware_bridge.speech import Script
from firmware_bridge.wording import TroubleError, news
from firmware_bridge.worker import Worker
from rules.referee import Event, Status

_LONGEST_SPEECH_S = 30
_LONGEST_TEXT = 300
_MARKUP = re.compile(r"[\[\]<>\x00-\x1f\x7f]")
"""To espeak-ng, [[these]] are phonemes and a control character starts a command."""
_COMPLAINT = re.compile(r"^error: (.*)", re.IGNORECASE | re.MULTILINE)


class Voice(Worker):
    """`volume` runs from 0 to 1. `command` is espeak-ng with any options, such as `-d DEVICE`.

    On a calm exit it has a few seconds to finish, so that the result is heard.
    """

    topic = "voice"

    def __init__(
        self,
        *,
        send: Send,
        now: Now,
        volume: float = 0.5,
        voice: str = "en",
        words_a_minute: int = 165,
        command: Sequence[str] = ("espeak-ng",),
    ) -> None:
        super().__init__(send, now)
        self.volume = volume
        # The words go in on standard input, where a name cannot be taken for an option.
        self._command = [*command, "--stdin", "-b", "1", "-v", voice]
        self._command += ["-s", str(words_a_minute)]
        self._script = Script()
        self._lock = threading.Lock()
        self._speaking: subprocess.Popen[bytes] | None = None
        self._hushed = False

    def __exit__(self, *exception: object) -> None:
        if any(exception):
            self._hush()
        super().__exit__(*exception)

    def publish(self, events: Sequence[Event], status: Status) -> None:
        with self._lock:
            self._script.hear(events, status)
        self._wake()

    def _open(self, held: ExitStack) -> None:
        if not 0 <= self.volume <= 1:
            raise TroubleError("wrong_volume")
        self._hushed = False
        held.callback(self._hush)
        if shutil.which(self._command[0]) is None:
            self._complain(news("no_voice", program=self._command[0]))

    def _run(self) -> None:
        while not self._hushed:
            stopping = self._stopping.is_set()
            with self._lock:
                words = self._script.next_words(self._now())
            if words:
                self.speak(words)
            elif stopping:
                return
            else:
                self._rest(None)

    def speak(self, words: str) -> None:
        """Say it now, and wait. Raises `DeviceError`."""
        text = _MARKUP.sub(" ", words)[:_LONGEST_TEXT].encode(errors="replace")
        try:
            process = self._speaking = subprocess.Popen(
                [*self._command, "-a", f"{self.volume * 200:.0f}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the table, which then hushes the voice.
            )
        except FileNotFoundError:
            raise TroubleError("no_voice", program=self._command[0]) from None
        with process:
            try:
                errors = process.communicate(text, _LONGEST_SPEECH_S)[1].decode(errors="replace")
            except subprocess.TimeoutExpired:
                process.kill()
                raise TroubleError("voice_hangs") from None
        # With no sound card it complains, but exits with 0.
        complaint = _COMPLAINT.search(errors)
        if (complaint or process.returncode) and not self._hushed:
            if "ALSA lib" in errors:
                raise TroubleError("no_sound_card")
            cause = complaint[1].strip(" .\r") if complaint else f"status {process.returncode}"
            raise TroubleError("voice_fails", error=cause)
        self._recovered(news("voice_back"))

    def _hush(self) -> None:
        self._hushed = True
        if self._speaking:
            self._speaking.kill()
