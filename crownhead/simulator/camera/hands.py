"""Hands, arms and sleeves over the table, and things left lying on it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from crownhead.simulator.camera.boards import TableTop
from crownhead.simulator.camera.materials import blend, blurred, colour, grain, pick, tinted
from vision.grid import Array

Limb = tuple[Array, Array, float]  # two ends and a radius


@dataclass(frozen=True)
class Hand:
    """Fingertips at (x, y) in board coordinates; the arm leaves along `bearing` (radians)."""

    x: float
    y: float
    bearing: float
    seed: int = 0  # decides its build, its skin and its sleeve
    height: float = 1.0
    blur: float = 0.0  # in squares, from its speed


def paint_hand(picture: Array, canvas: TableTop, hand: Hand, lamp: Array) -> Array:
    """Paints a hand and its shadow; returns how far it covers each pixel."""
    rng = np.random.default_rng(hand.seed)
    skin = colour(rng, "skin skin skin skin skin skin skin any")
    parts = [
        (_mask(canvas, limbs), tint, texture)
        for limbs, tint, texture in _parts(rng, hand, skin, colour(rng, "black white grey any any"))
    ]
    cover: Array = np.maximum.reduce([mask for mask, _, _ in parts])
    away = (np.array([hand.x, hand.y]) - lamp[:2]) / lamp[2] * hand.height * canvas.scale
    shift = np.array([[1, 0, away[0]], [0, 1, away[1]]])
    shadow = cv2.warpAffine(cover, shift, cover.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    shadow = blurred(shadow, canvas.scale * rng.uniform(0.05, 0.4)) * rng.uniform(0.15, 0.7)
    picture *= tinted(1 - shadow, np.ones(3))
    rounding, sheen = rng.uniform(0.2, 0.75), rng.uniform(0, 1.5)
    for mask, tint, texture in parts:
        bulge = blurred(mask, canvas.scale * 0.07) + blurred(mask, canvas.scale * 0.3)
        slope = cv2.Sobel(bulge, -1, 1, 0) * float(np.sign(away[0]))
        slope += cv2.Sobel(bulge, -1, 0, 1) * float(np.sign(away[1]))
        shade = np.maximum(1.1 - rounding * (2 - bulge) + slope * (sheen * canvas.scale / 150), 0.1)
        shade *= np.exp(grain(rng, canvas.side, canvas.squares / 2) * texture)
        opacity = blurred(mask, hand.blur * canvas.scale)
        picture[:] = blend(picture, tinted(shade, tint), opacity)
    return cover


def _parts(
    rng: Generator, hand: Hand, skin: Array, cloth: Array
) -> list[tuple[list[Limb], Array, float]]:
    build = rng.uniform(0.65, 1.5)
    back = np.array([np.cos(hand.bearing), np.sin(hand.bearing)]) * build
    aside = np.array([-back[1], back[0]]) * pick(rng, -1, 1)
    tip = np.array([hand.x, hand.y])
    length, spread = rng.uniform(0.7, 1.7), rng.uniform(0.4, 1.5)
    knuckles = tip + back * length
    wrist = knuckles + back * rng.uniform(1.2, 1.8)
    elbow = wrist + (back + aside * rng.normal(0, 0.25)) * 14
    pointing, thickness = rng.random() < 0.35, rng.uniform(0.13, 0.21) * build
    fingers: list[Limb] = [(wrist + aside * 0.4, tip + back * 0.6 + aside * spread, thickness)]
    for finger in range(4):
        root = knuckles + aside * (0.25 - 0.38 * finger)
        reach = 0.35 if pointing and finger else 1 - 0.09 * finger * rng.random()
        end = root + (tip - aside * 0.38 * finger * spread - root) * reach
        fingers.append((root + back * 0.3, end, thickness))
    palm = knuckles + back * 0.55 - aside * 0.3
    arm = [(palm, wrist - back * 0.4, 0.76 * build), (wrist, elbow, rng.uniform(0.55, 0.8) * build)]
    cuff = wrist + (elbow - wrist) * pick(rng, 0.05, 0.1, 0.25, 0.9)
    sleeve = [(cuff, elbow, rng.uniform(0.8, 1.4) * build)]
    return [(fingers + arm, skin, 0.05), (sleeve, cloth, pick(rng, 0.02, 0.1, 0.4))]


def _mask(canvas: TableTop, limbs: list[Limb]) -> Array:
    mask = canvas.blank()
    for start, end, radius in limbs:
        canvas.stroke(mask, start, end, radius)
    return mask.astype(np.float32) / 255


def paint_clutter(picture: Array, canvas: TableTop, rng: Generator) -> Array:
    """Paints a phone, a sheet of paper or a head in the way; returns what it covers."""
    mask = canvas.blank()
    centre = rng.uniform(0, canvas.size, 2)
    extent = rng.uniform(1.8, 7, 2) * canvas.scale
    box = (canvas.pixel(centre).tolist(), extent.tolist(), rng.uniform(0, 180))
    if rng.random() < 0.5:
        cv2.ellipse(mask, box, (255,), -1, cv2.LINE_AA)
    else:
        cv2.fillConvexPoly(mask, cv2.boxPoints(box).astype(np.int32), (255,), cv2.LINE_AA)
    cover = blurred(mask.astype(np.float32) / 255, rng.uniform(0, 3))
    shade = np.exp(grain(rng, canvas.side, canvas.squares / 2) * rng.uniform(0, 0.4))
    picture[:] = blend(picture, tinted(shade, colour(rng, "black white walnut skin any")), cover)
    return cover
