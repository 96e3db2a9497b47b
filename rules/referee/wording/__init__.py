"""All the referee's sentences, each made whole from facts, for the screen and for the voice.

Every template is filled by `Speaker.say`, so that is where another language would be looked up.
"""

from rules.referee.wording.calls import describe, spoken, worded
from rules.referee.wording.speaker import Names, clock_text, listed
from rules.referee.wording.status import describe_status

__all__: list[str] = []
