"""A game played out in front of a simulated camera, frame by frame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from crownhead.simulator.camera.boards import TableTop
from crownhead.simulator.camera.hands import Hand
from crownhead.simulator.camera.lens import ImageSensor, aim, project
from crownhead.simulator.camera.lighting import seen_at
from crownhead.simulator.camera.pieces import PaintedPiece
from crownhead.simulator.camera.scene import Scene
from rules import Move, Position, Side
from vision.grid import Array, Grid

Cell = tuple[int, int]
"""A row and a column of the book diagram."""

FRAME_RATE = 10
_HAND_SPEED = 11.0  # squares a second
_GRIP_SECONDS = 0.2
_CARRY_HEIGHT = 0.6
_BESIDE = 1.2  # squares from the board at which captured pieces are put down


class Film:
    """A random set and room. Each action changes the table as its frames are taken.

    The darker pieces are Black's. `bend`, `sway`, `light` and the rest may be changed at any time.
    """

    def __init__(
        self,
        seed: int,
        position: Position,
        *,
        mirrored: bool = False,
        on_light_squares: bool = False,
        harsh: bool = False,
        shape: tuple[int, int] = (480, 640),
    ) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._mirrored = mirrored
        size = position.variant.board.size
        dark_parity = 1 ^ position.variant.board.mirrored ^ mirrored ^ on_light_squares
        self._scene = Scene.random(rng, TableTop(size, 2, 32), harsh=harsh, dark_parity=dark_parity)
        self.eye = self._scene.eye
        self.roll, self.fill = rng.normal(0, 0.15), rng.uniform(0.7, 0.88)
        self.bend = self.sway = 0.0
        self.shift = np.zeros(2)
        """Of the whole picture, in pixels."""
        self.light = np.ones(3, np.float32)
        self.sensor = ImageSensor.random(rng) if harsh else ImageSensor()
        self.resting_hand: Hand | None = None
        self.frames_taken = 0
        self._shape = shape
        self._hand_seeds = {side: int(rng.integers(1 << 30)) for side in Side}
        self._table: Array | None = None
        self._cover = self._scene.canvas.blank()
        self.set_up(position)

    @property
    def now(self) -> int:
        """The time of the next frame, in milliseconds."""
        return self.frames_taken * 1000 // FRAME_RATE

    @property
    def grid(self) -> Grid:
        """Where the board truly is in the picture."""
        size = self._scene.canvas.size
        grid = aim(self.eye, size, self._shape, roll=self.roll, fill=self.fill)
        x, y = self.shift + self.sway * np.sin(self.now / np.array([310, 470]))
        slide = np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])
        return replace(grid, homography=slide @ grid.homography, bend=self.bend)

    def set_up(self, position: Position) -> None:
        """Puts a position on the board, between two frames."""
        self.position = position
        self._pieces: dict[Cell, PaintedPiece] = {}
        self._captured: list[PaintedPiece] = []
        for square in sorted(position.occupied):
            piece = position.piece_at(square)
            assert piece is not None
            self.put(position.variant.board.cell(square), piece.side, king=piece.king)
        self._table = None

    def put(self, cell: Cell, side: Side, *, king: bool = False) -> None:
        x, y = self._spot(cell)
        seed = int(self._rng.integers(1 << 30))
        self._pieces[cell] = PaintedPiece(x, y, int(side is Side.WHITE), king, seed=seed)
        self._table = None

    def frame(self, hand: Hand | None = None, held: PaintedPiece | None = None) -> Array:
        scene = self._scene
        if self._table is None:
            self._table = scene.set_out([*self._pieces.values(), *self._captured])
        picture = self._table.copy()
        hands = [each for each in (self.resting_hand, hand) if each]
        self._cover = scene.reach_over(picture, hands, [held] if held else [])
        lit = cv2.transform(picture * scene.lighting.field, np.diag(self.light))
        frame = project(self.sensor.expose(lit), scene.canvas, self.grid)
        self.frames_taken += 1
        return self.sensor.record(frame, self._rng)

    def hides(self, cells: Iterable[Cell]) -> bool:
        """Whether a hand was over the middle of any of these cells in the last frame."""
        canvas = self._scene.canvas
        corners = [canvas.pixel(self._middle(cell) - 0.35).astype(int) for cell in cells]
        side = round(0.7 * canvas.scale)
        return any(self._cover[y : y + side, x : x + side].mean() > 0.05 for x, y in corners)

    def rest(self, seconds: float) -> Iterator[Array]:
        for _ in range(round(seconds * FRAME_RATE)):
            yield self.frame()

    def play(self, move: Move | str) -> Iterator[Array]:
        """A hand makes a legal move, and takes off what it has captured."""
        before = self.position
        self.position = before.play(move)
        move = before.parse_move(move) if isinstance(move, str) else move
        cell = before.variant.board.cell
        errands: list[tuple[Cell, Cell | None]] = [(cell(move.path[0]), cell(move.path[-1]))]
        errands += [(cell(square), None) for square in move.victims]
        yield from self.handle(before.turn, errands)
        if before.crowns(move):
            self.put(cell(move.path[-1]), before.turn, king=True)

    def handle(self, side: Side, errands: Sequence[tuple[Cell, Cell | None]]) -> Iterator[Array]:
        """That side's hand carries pieces from cell to cell, or off the board, legally or not."""
        size = self._scene.canvas.size
        at = home = np.array([size / 2, -3.0 if side is Side.BLACK else size + 3.0])
        for source, target in errands:
            piece = self._pieces[source]
            grip = np.array([piece.x, piece.y])
            yield from self._travel(side, at, grip, None)
            del self._pieces[source]
            self._table = None
            at = self._spot(target) if target else np.array([-_BESIDE, self._rng.uniform(0, size)])
            yield from self._travel(side, grip, at, piece)
            if target:
                self._pieces[target] = replace(piece, x=at[0], y=at[1])
            else:
                self._captured.append(replace(piece, x=at[0], y=at[1]))
            self._table = None
        yield from self._travel(side, at, home, None)

    def _travel(
        self, side: Side, start: Array, end: Array, piece: PaintedPiece | None
    ) -> Iterator[Array]:
        seconds = float(np.linalg.norm(end - start)) / _HAND_SPEED + _GRIP_SECONDS
        bearing = np.pi / 2 * (-1 if side is Side.BLACK else 1) + 0.3
        for step in np.linspace(0, 1, round(seconds * FRAME_RATE) + 1)[1:]:
            at = start + (end - start) * (1 - np.cos(np.pi * step)) / 2
            lift = _CARRY_HEIGHT * float(np.sin(np.pi * step))
            x, y = seen_at(self.eye, at, lift + self._scene.pieces.height)
            held = replace(piece, x=at[0], y=at[1], lift=lift) if piece else None
            yield self.frame(Hand(x, y, bearing, self._hand_seeds[side], blur=lift / 10), held)

    def _spot(self, cell: Cell) -> Array:
        """Somewhere near the middle of a cell, in board coordinates."""
        return np.asarray(self._middle(cell) + self._rng.normal(0, 0.06, 2).clip(-0.2, 0.2))

    def _middle(self, cell: Cell) -> Array:
        row, column = cell
        if self._mirrored:
            column = self._scene.canvas.size - 1 - column
        return np.array([column + 0.5, row + 0.5])


def write_video(path: Path, frames: Iterable[Array]) -> None:
    """Saves frames as MPEG-4, which every build of OpenCV can write."""
    writer = None
    for frame in frames:
        if writer is None:
            codec = int.from_bytes(b"mp4v", "little")
            writer = cv2.VideoWriter(str(path), codec, FRAME_RATE, frame.shape[1::-1])
        writer.write(frame)
    if writer:
        writer.release()
