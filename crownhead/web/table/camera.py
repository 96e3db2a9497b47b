"""What the table's camera sees, for the Set up view. OpenCV loads only if there is a camera."""

from typing import Any

from crownhead.table_devices import TableDevices
from crownhead.web.replies import RequestError
from crownhead.web.views import Json

_LONGEST_SIDE = 960
_QUALITY = 75


def view_json(devices: TableDevices) -> Json | None:
    """`lines` are those of the grid, each through every crossing, since a lens bends them."""
    if not (camera := _camera(devices)):
        return None
    import numpy as np

    picture, grid = camera.view()
    given = devices.file.settings.camera and devices.file.settings.camera.corners
    view = {"size": None, "given": given, "corners": None, "lines": []}
    if picture is not None:
        view["size"] = picture.shape[1::-1]
    if grid:
        along = np.arange(grid.size + 1.0)
        rows = grid.project(np.stack(np.meshgrid(along, along), axis=-1)).round(1)
        view["corners"] = grid.corners.round(1).tolist()
        view["lines"] = rows.tolist() + rows.swapaxes(0, 1).tolist()
    return view


def jpeg(devices: TableDevices) -> bytes:
    picture = _picture(devices)
    import cv2

    scale = min(1, _LONGEST_SIDE / max(picture.shape[:2]))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()


def check_corners(devices: TableDevices, corners: list[tuple[float, float]] | None) -> None:
    """Corners that the camera would refuse must not replace those that work."""
    picture = _picture(devices)
    from vision import VisionError, hint

    try:
        if corners:
            hint.check_corners(picture, corners, [devices.table.status.position.variant.board.size])
    except VisionError as error:
        raise RequestError(str(error)) from None


def _camera(devices: TableDevices) -> Any:
    if not (devices.sensors and devices.file.settings.camera):
        return None
    from vision import LiveCamera

    return devices.find(LiveCamera)


def _picture(devices: TableDevices) -> Any:
    if not (camera := _camera(devices)):
        raise RequestError("this table has no camera", 404)
    if (picture := camera.view()[0]) is None:
        raise RequestError("no pictures are coming; check the camera", 409)
    return picture
