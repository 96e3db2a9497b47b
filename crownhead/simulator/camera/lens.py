"""The camera itself: perspective, a wide lens, exposure, blur, noise and compression."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.random import Generator

from crownhead.simulator.camera.boards import TableTop
from crownhead.simulator.camera.materials import blurred, pick
from vision.grid import Array, Grid, lattice, outline


def aim(
    eye: Array, size: int, shape: tuple[int, int], *, roll: float = 0, fill: float = 0.8
) -> Grid:
    """The grid of a camera at `eye` that looks at the board, which fills so much of its frame."""
    mirror = np.array([1, 1, -1])  # board coordinates with the height up are left-handed
    place = eye * mirror
    forward = np.array([size / 2, size / 2, 0]) - place
    forward /= np.linalg.norm(forward)
    right = np.cross([0, 0, 1.0], forward) + np.array([1e-6, 0, 0])
    right /= np.linalg.norm(right)
    rotation = np.array([right, np.cross(forward, right), forward])
    spin = np.array([[np.cos(roll), -np.sin(roll), 0], [np.sin(roll), np.cos(roll), 0], [0, 0, 1]])
    view = spin @ np.column_stack([rotation[:, :2], -rotation @ place])
    corners = Grid(size, view, shape).project(outline(size))
    frame = np.array(shape[::-1])
    zoom = fill * (frame / np.ptp(corners, axis=0)).min()
    x, y = frame / 2 - zoom * (corners.min(axis=0) + corners.max(axis=0)) / 2
    return Grid(size, np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ view, shape)


def project(picture: Array, canvas: TableTop, grid: Grid) -> Array:
    """The canvas as a camera with that grid sees it."""
    start = 0.5 / canvas.scale - canvas.margin
    to_board = np.array([[1 / canvas.scale, 0, start], [0, 1 / canvas.scale, start], [0, 0, 1]])
    to_frame = grid.homography @ to_board
    if not grid.bend:
        size = grid.shape[::-1]
        return cv2.warpPerspective(picture, to_frame, size, borderMode=cv2.BORDER_REPLICATE)
    centre = np.array(grid.shape[::-1]) / 2
    offset = lattice(max(grid.shape))[: grid.shape[0], : grid.shape[1]] - centre
    radius2 = (offset**2).sum(axis=-1, keepdims=True) / (centre**2).sum()
    stretch = 2 / (1 + np.sqrt(np.maximum(1 - 4 * grid.bend * radius2, 0)))
    source = cv2.perspectiveTransform(centre + offset * stretch, np.linalg.inv(to_frame))
    x, y = cv2.split(source.astype(np.float32))
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


@dataclass(frozen=True)
class ImageSensor:
    exposure: float = 1.0
    gamma: float = 1.0
    blur: float = 0.5
    sharpening: float = 0.0
    noise: float = 1.5
    quality: int = 85

    @classmethod
    def random(cls, rng: Generator) -> Self:
        return cls(
            exposure=float(
                np.exp(rng.uniform(-2.2, 0) if rng.random() < 0.3 else rng.normal(0, 0.3))
            ),
            gamma=float(np.exp(rng.normal(0.05, 0.18))),
            blur=pick(rng, 0, 0.5, 0.8, 1.3),
            sharpening=pick(rng, 0, 0, 0.5, 1.2),
            noise=pick(rng, 0.5, 1, 2, 4.5),
            quality=int(rng.integers(25, 96)),
        )

    def expose(self, light: Array) -> Array:
        """Linear light as 8-bit pixels."""
        pixels = cv2.convertScaleAbs(cv2.sqrt(np.maximum(light, 0)), alpha=255 * self.exposure**0.5)
        curve = np.rint(255 * np.linspace(0, 1, 256) ** self.gamma).astype(np.uint8)
        return cv2.LUT(pixels, curve)

    def record(self, frame: Array, rng: Generator) -> Array:
        """A clean frame as it comes out of the camera."""
        frame = blurred(frame, self.blur)
        if self.sharpening:
            soft = blurred(frame, 1.5)
            frame = cv2.addWeighted(frame, 1 + self.sharpening, soft, -self.sharpening, 0)
        reach = max(1, round(self.noise * 1.7))
        speckle = np.frombuffer(rng.bytes(frame.size), np.uint8).reshape(frame.shape)
        frame = cv2.addWeighted(frame, 1, speckle, reach / 128, -reach)
        _, packed = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, self.quality])
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
