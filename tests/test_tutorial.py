"""The tutorial's commands that need no hardware do what it says."""

import re
import shlex
from pathlib import Path

TEXT = (Path(__file__).parents[1] / "docs" / "tutorial.md").read_text("utf-8")


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", TEXT, re.DOTALL))


def test_a_game_is_recorded_reviewed_and_exported(crownhead, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("first.log").write_text(blocks("text"))
    for step in blocks("console").split("$ crownhead ")[1:]:
        line, _, shown = step.partition("\n")
        command, _, file = line.partition(" > ")
        result = crownhead(*shlex.split(command))
        assert result.exit_code == 0, line
        assert shown in result.stdout + result.stderr
        if file:
            Path(file).write_text(result.stdout)
    exported = Path("games.pdn").read_text()
    assert '[Result "1/2-1/2"]' in exported
    assert "1. 11-15 22-18 2. 15x22 25x18" in exported
