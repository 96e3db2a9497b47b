"""Photos from files, within a size limit."""

from __future__ import annotations

import io
import math
from pathlib import Path

import cv2
import imagesize
import numpy as np

from vision.errors import VisionError
from vision.grid import Array

MAX_BYTES = 100_000_000
MAX_PIXELS = 120_000_000
SUFFIXES = frozenset({".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff"})
PHONE_SUFFIXES = frozenset({".heic", ".heif"})  # which OpenCV cannot decode


def load_picture(path: Path) -> Array:
    """A photo as B, G, R pixels, turned upright by its EXIF tag. Raises `VisionError`."""
    try:
        if path.is_dir():
            raise VisionError("it is a folder; name the photos in it")
        with path.open("rb") as file:
            packed = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise VisionError(f"cannot read it ({error.strerror}); check the path") from error
    if len(packed) > MAX_BYTES:
        raise VisionError(f"the file is over {MAX_BYTES // 10**6} MB; save a smaller copy")
    if packed[4:8] == b"ftyp" and packed[8:11] in (b"hei", b"mif"):
        raise VisionError("HEIC photos cannot be read; save it as a JPEG")
    return decode_picture(packed)


def decode_picture(packed: bytes) -> Array:
    too_large = VisionError(f"it has over {MAX_PIXELS // 10**6} megapixels; save a smaller copy")
    if math.prod(imagesize.get(io.BytesIO(packed))) > MAX_PIXELS:  # So it is never unpacked.
        raise too_large
    try:
        picture = cv2.imdecode(np.frombuffer(packed, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None:
        raise VisionError("it is damaged or is not a picture; use a JPEG or PNG photo")
    if picture.shape[0] * picture.shape[1] > MAX_PIXELS:
        raise too_large
    return picture
