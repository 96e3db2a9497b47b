"""The lamp, the shadows in the room, and the point from which the table is seen."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from crownhead.simulator.camera.boards import TableTop
from crownhead.simulator.camera.materials import blurred, clouds, pick, tinted
from vision.grid import Array


def random_eye(rng: Generator, size: int, lowest_degrees: float = 30) -> Array:
    """A camera's place (x, y, height), in squares: from overhead to a seated player's view."""
    elevation = np.radians(rng.uniform(70 if rng.random() < 0.3 else lowest_degrees, 90))
    bearing = rng.uniform(0, 2 * np.pi)
    if rng.random() < 0.6:
        bearing = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15)
    flat = np.cos(elevation)
    towards = np.array([flat * np.cos(bearing), flat * np.sin(bearing), np.sin(elevation)])
    return np.asarray(np.array([size / 2, size / 2, 0]) + towards * size * rng.uniform(1.1, 2.6))


def seen_at(eye: Array, point: Array, height: float) -> Array:
    """The point of the table that lies behind a raised point, as seen from `eye`."""
    return np.asarray(eye[:2] + (point - eye[:2]) * eye[2] / (eye[2] - height))


@dataclass(frozen=True, eq=False)
class Lighting:
    lamp: Array  # x, y, height
    direct: float  # the lamp's share of the light
    softness: float  # of shadows, in squares
    gloss: float  # of the board
    roughness: float
    field: Array  # the light that falls on each pixel of the canvas

    def mirror_slope(self, eye: Array, x: Array, y: Array) -> tuple[Array, Array]:
        """How a surface at (x, y) must tilt to throw the lamp into the eye."""
        total = [np.zeros_like(x * y)] * 3
        for source in self.lamp, eye:
            ray = float(source[0]) - x, float(source[1]) - y, float(source[2])
            length = np.sqrt(ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2)
            total = [sum_ + part / length for sum_, part in zip(total, ray, strict=True)]
        return total[0] / total[2], total[1] / total[2]


def random_lighting(
    rng: Generator, canvas: TableTop, eye: Array, *, harsh: bool = True
) -> Lighting:
    height = canvas.size * rng.uniform(1.2, 3)
    if rng.random() < 0.45:  # the lamp is mirrored somewhere on the board
        spot = rng.uniform(0, canvas.size, 2)
        foot = spot + (spot - eye[:2]) * height / eye[2]
    else:
        foot = canvas.size / 2 + rng.normal(0, 0.8 * height, 2)
    shade = np.exp(clouds(rng, canvas.side, int(rng.integers(2, 5))) * rng.uniform(0.02, 0.3))
    field = tinted(shade, np.exp(rng.normal(0, 0.04, 3) + rng.normal(0.06, 0.14) * _WARMTH))
    if rng.random() < 0.45:  # the shadow of a player, a stand or a window frame
        bumps = rng.integers(2, 7, 2).tolist()
        outline = clouds(rng, canvas.side, *bumps) + 0.12 * clouds(rng, canvas.side, 14)
        shadow = (outline > rng.uniform(0, 0.8)).astype(np.float32)
        shadow = blurred(shadow, canvas.scale * pick(rng, 0.03, 0.08, 0.2, 0.5))
        left = rng.uniform(0.1 if harsh else 0.45, 0.8) * np.exp(-rng.normal(0.1, 0.12) * _WARMTH)
        field *= 1 - tinted(shadow, 1 - left)
    return Lighting(
        lamp=np.array([*foot, height]),
        direct=rng.uniform(0.15, 0.85 if harsh else 0.6),
        softness=pick(rng, 0.02, 0.05, 0.1, 0.18),
        gloss=pick(rng, 0.01, 0.05, 0.15, 0.4 if harsh else 0.2) * rng.uniform(0.5, 1.3),
        roughness=rng.uniform(0.05, 0.25),
        field=field,
    )


_WARMTH = np.array([-1.0, 0.0, 1.0])
