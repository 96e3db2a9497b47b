"""Colours and surface textures. Colours are B, G, R reflectances in linear light."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from vision.grid import Array

# Ranges of hue (degrees), saturation and value.
_SWATCHES = {
    "black": ((0, 360), (0, 0.25), (0.06, 0.26)),
    "white": ((20, 70), (0, 0.14), (0.8, 1)),
    "grey": ((0, 360), (0, 0.12), (0.3, 0.7)),
    "cream": ((30, 60), (0.12, 0.4), (0.75, 1)),
    "maple": ((22, 45), (0.3, 0.6), (0.6, 0.95)),
    "walnut": ((5, 35), (0.3, 0.75), (0.16, 0.55)),
    "red": ((-15, 12), (0.65, 0.95), (0.45, 0.95)),
    "green": ((95, 175), (0.4, 0.95), (0.2, 0.7)),
    "blue": ((195, 245), (0.4, 0.95), (0.3, 0.85)),
    "yellow": ((35, 62), (0.6, 0.95), (0.75, 1)),
    "any": ((0, 360), (0.2, 0.95), (0.2, 1)),
    "skin": ((8, 30), (0.18, 0.6), (0.3, 0.98)),
}


def pick(rng: Generator, *choices: float) -> float:
    """One of `choices`, as a plain number, which does not widen a picture's type."""
    return choices[rng.integers(len(choices))]


def colour(rng: Generator, names: str) -> Array:
    """A random colour from one of the swatches in `names`, separated by spaces."""
    hue, saturation, value = (rng.uniform(*span) for span in _SWATCHES[rng.choice(names.split())])
    rgb = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return np.array(rgb[::-1], dtype=np.float32) ** 2


def contrast(first: Array, second: Array) -> float:
    """How unlike two colours look: about 1.7 from black to white."""
    return float(np.linalg.norm(np.sqrt(first) - np.sqrt(second)))


def clouds(rng: Generator, side: int, across: int, down: int | None = None) -> Array:
    """Smooth noise of about unit strength, with so many bumps across and down."""
    coarse = rng.standard_normal((down or across, across), dtype=np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def grain(rng: Generator, side: int, squares: float) -> Array:
    """Wood, cloth or marble, of about unit strength, `squares` squares wide."""
    kind = rng.random()
    fine = max(2, round(squares * rng.uniform(4, 16)))
    if kind < 0.55:
        along = max(2, round(squares * rng.uniform(0.2, 1.2)))
        return clouds(rng, side, fine, along) * 0.8 + clouds(rng, side, fine // 4 + 2, along) * 0.6
    if kind < 0.8:
        return clouds(rng, side, fine) * 0.8 + clouds(rng, side, fine // 8 + 2) * 0.4
    veins = clouds(rng, side, fine // 7 + 2) + 0.3 * clouds(rng, side, fine // 2 + 2)
    return np.asarray(np.abs(veins) * 1.6 - 1.2, dtype=np.float32)


def blurred(picture: Array, sigma: float) -> Array:
    """A Gaussian blur whose cost does not grow with its width."""
    if sigma < 0.3:
        return picture
    if sigma < 3:
        return cv2.GaussianBlur(picture, (0, 0), sigma)
    return cv2.resize(blurred(cv2.pyrDown(picture), sigma / 2), picture.shape[1::-1])


def tinted(shade: Array, tint: Array) -> Array:
    """A one-channel picture times a colour."""
    return cv2.merge([shade * float(channel) for channel in tint])


def blend(below: Array, above: Array, opacity: Array) -> Array:
    return cv2.blendLinear(above, below, opacity, 1 - opacity)
