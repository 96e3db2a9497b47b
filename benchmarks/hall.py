"""How long a move takes from the press of the clock at a table to the hall's public page.

    python benchmarks/hall.py [--tables 64] [--seconds 60] [--browser]

The hall, its broker and every table are processes on this one machine. The viewer is a client of
the page's WebSocket or, with `--browser`, the page itself in Chromium. Together they need
about one core at 64 tables, so on a busy machine the figures measure the other programs.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path

import httpx
from websockets.sync.client import connect

from crownhead.hall.broker import free_port
from crownhead.simulator.hall import DemoTables, LivePlayers, run_table
from crownhead.simulator.hands import BLITZ
from crownhead.table import Table

PASSWORD = "benchmark"
LIMIT_MS = 250
WARM_UP_SECONDS = 5
LAST_MOVES_SECONDS = 3

Sighting = tuple[str, int, float]
"""A game's id, its length in plies, and the time of day."""

WATCH_TILES = """() => {
  window.seen = [];
  const note = ({ target: { hash, dataset } }) =>
    seen.push([hash.split("/").pop(), Number(dataset.plies), Date.now() / 1000]);
  new MutationObserver((changes) => changes.forEach(note))
    .observe(document.body, { subtree: true, attributeFilter: ["data-plies"] });
}"""


def timed_table(folder: Path, board: int, invitation: Connection) -> None:
    def players(table: Table) -> LivePlayers:
        def note(game_id: str, ply: int) -> None:
            with (folder / "presses").open("a") as log:
                print(json.dumps([game_id, ply, time.time()]), file=log)

        return LivePlayers(table, BLITZ, board, plies=110, on_press=note)

    run_table(folder, invitation, players)


@contextmanager
def hall(folder: Path, tables: int) -> Iterator[str]:
    (folder / "players.csv").write_text("Name\n" + "".join(f"P{n}\n" for n in range(2 * tables)))
    port = free_port("127.0.0.1")
    options = f"--host 127.0.0.1 --port {port} --broker-port {free_port('127.0.0.1')}"
    options += f" --password {PASSWORD} --pair round-robin --games 12 --clock 180+2"
    command = [sys.executable, "-m", "crownhead", "hall", *options.split()]
    with subprocess.Popen(
        [*command, "--players", folder / "players.csv"],
        env=os.environ | {"CROWNHEAD_HOME": str(folder)},
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            if "players" not in (first_line := process.stderr.readline()):
                sys.exit(first_line)
            yield f"127.0.0.1:{port}"
        finally:
            process.terminate()


def start_round(address: str, tables: DemoTables) -> None:
    headers = {"Authorization": f"Bearer {PASSWORD}"}
    with connect(f"ws://{address}/arbiter/api/live", additional_headers=headers) as live:
        desks = (state for state in map(json.loads, live) if state.get("topic") == "desk")
        tables.invite(address, {table["board"]: table["code"] for table in next(desks)["tables"]})
        next(desk for desk in desks if not any(table["problems"] for table in desk["tables"]))
    url = f"http://{address}/arbiter/api/start"
    httpx.post(url, json={"number": 1}, headers=headers, timeout=30).raise_for_status()


def watch_socket(address: str, end: float) -> list[Sighting]:
    seen = []
    with connect(f"ws://{address}/api/live") as live:
        while time.time() < end:
            if game := json.loads(live.recv()).get("game"):
                seen.append((game["id"], game["plies"], time.time()))
    return seen


@contextmanager
def browser_page(address: str) -> Iterator[object]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page()
        page.goto(f"http://{address}/")
        page.evaluate(WATCH_TILES)
        yield page


def watch(address: str, tables: DemoTables, seconds: int, browser: bool) -> tuple[float, list]:
    length = WARM_UP_SECONDS + seconds + LAST_MOVES_SECONDS
    if not browser:
        start_round(address, tables)
        return (began := time.time()), watch_socket(address, began + length)
    with browser_page(address) as page:
        start_round(address, tables)
        began = time.time()
        time.sleep(length)
        return began, page.evaluate("seen")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=64)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--browser", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (
            DemoTables(folder, asked.tables, timed_table) as tables,
            hall(folder, asked.tables) as address,
        ):
            began, seen = watch(address, tables, asked.seconds, asked.browser)
        logs = (log.read_text().splitlines() for log in folder.glob("*/presses"))
        presses = [json.loads(line) for lines in logs for line in lines]
    shown: dict[tuple[str, int], float] = {}
    for game_id, plies, at in seen:
        for ply in range(plies + 1):
            shown.setdefault((game_id, ply), at)
    # A move that never arrived counts as late.
    waits = sorted(
        1000 * (shown.get((game_id, ply), float("inf")) - at)
        for game_id, ply, at in presses
        if 0 <= at - began - WARM_UP_SECONDS < asked.seconds
    )
    print(f"{asked.tables} tables, {len(waits)} moves, {len(waits) / asked.seconds:.0f} a second")
    print(f"within {LIMIT_MS} ms: {sum(wait <= LIMIT_MS for wait in waits) / len(waits):.2%}")
    print(
        f"median {statistics.median(waits):.0f} ms, 99th percentile "
        f"{waits[len(waits) * 99 // 100]:.0f} ms, worst {waits[-1]:.0f} ms"
    )
    print(f"shown before the press: {sum(wait < 0 for wait in waits)}")
    print(f"not shown by the end of the run: {waits.count(float('inf'))}")


if __name__ == "__main__":
    main()
