"""A bot that plays White on a real board. The lights show its move, and a person makes it.

python bot.py http://localhost:8321 PIN
"""

import json
import random
import sys
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

address, pin = sys.argv[1].rstrip("/"), sys.argv[2]
headers = {"Authorization": f"Bearer {pin}", "Content-Type": "application/json"}


def command(words):
    request = Request(f"{address}/api/command", json.dumps({"command": words}).encode(), headers)
    with build_opener(ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def is_due(state):
    waiting = state["result"] or state["fault"] or state["marks"]["expected"]
    return state["position"]["turn"] == "white" and state["final"] and not waiting


updates = connect(f"ws{address[4:]}/api/live", additional_headers=headers, proxy=None)
with updates as live, suppress(ConnectionClosed, KeyboardInterrupt):
    for state in map(json.loads, live):
        if "position" in state and is_due(state) and (moves := command("LEGAL")["moves"]):
            with suppress(HTTPError):  # The board has changed meanwhile.
                command(f"EXPECT {random.choice(moves)}")
