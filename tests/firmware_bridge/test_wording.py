import ast
from pathlib import Path
from string import Formatter

import firmware_bridge
from firmware_bridge import wording
from rules.referee import Referee, Terms, header_line, input_line, replay


def test_each_kind_that_is_named_has_a_sentence_and_is_given_its_facts():
    """Most are met only on broken hardware, where a slip would hide the real trouble."""
    checked = 0
    for path in Path(firmware_bridge.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "id", None)
            if name in ("news", "TroubleError") and isinstance(call.args[0], ast.Constant):
                fields = Formatter().parse(wording._SENTENCES[call.args[0].value])
                given = {keyword.arg for keyword in call.keywords}
                assert None in given or given == {field[1] for field in fields} - {None}, path
                checked += 1
    assert checked > 40


def test_a_notices_facts_reach_its_call_and_the_journal():
    notice = wording.news("pin_busy", pin=4, error=OSError("in {use}")).notice(5, "lever")
    [call] = Referee().handle(notice)
    assert (call.kind, call.facts) == ("pin_busy", {"pin": 4, "error": "in {use}"})
    assert call.text.startswith("GPIO 4 is busy (in {use}).")
    assert next(replay([header_line(Terms()), input_line(notice)]))[0] == notice
