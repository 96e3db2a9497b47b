"""Getting a new board to work: finding it, learning its wiring, and naming its faults.

Nothing here prints or reads a key, so a terminal and a web page show the same `procedures`.
"""

__all__: list[str] = []
