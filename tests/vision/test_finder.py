import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from crownhead.simulator.camera.film import Film
from rules import VARIANTS, Position
from vision import NoBoardError, VisionError
from vision.finder import board_at, find_board
from vision.grid import Grid, lattice

START = Position.start()


def error_in_squares(grid, corners):
    return np.linalg.norm(grid.turned_towards(corners).corners - corners, axis=1).max() / grid.pitch


def checks(rows, columns, gap=0):
    """A flat pattern of 40-pixel squares with its corner at (100, 60)."""
    picture = np.full((600, 800, 3), 150, np.uint8)
    picture[60 : 60 + 40 * rows, 100 : 100 + 40 * columns] = 30
    for row, column in np.ndindex(rows, columns):
        y, x = 60 + 40 * row, 100 + 40 * column
        picture[y + gap : y + 40 - gap, x + gap : x + 40 - gap] = 50 if (row + column) % 2 else 220
    return cv2.GaussianBlur(picture, (0, 0), 1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("variant", ["english", "international"])
def test_finds_the_board_with_the_pieces_on_it(seed, variant):
    film = Film(seed, Position.start(VARIANTS[variant]))
    grid = find_board(film.frame())
    assert grid.size == VARIANTS[variant].board.size
    assert error_in_squares(grid, film.grid.corners) < 0.25


def test_fits_a_wide_lens():
    film = Film(3, START)
    film.bend, film.fill = 0.3, 1.0
    grid = find_board(film.frame())
    assert grid.bend == pytest.approx(0.3, abs=0.08)
    assert error_in_squares(grid, film.grid.corners) < 0.2


@pytest.mark.parametrize("gap", [0, 2, 5, 7])
def test_corners_run_clockwise_from_the_top_left_whatever_the_gaps(gap):
    corners = find_board(checks(8, 8, gap)).corners
    assert np.abs(corners - [(100, 60), (420, 60), (420, 380), (100, 380)]).max() < 6


@pytest.mark.parametrize("squares", [(6, 6), (7, 7), (9, 9), (7, 10), (8, 10), (12, 12)])
def test_other_checked_patterns_are_not_boards(squares):
    with pytest.raises(NoBoardError):
        find_board(checks(*squares))


def test_says_why_there_is_no_board():
    noise = np.random.default_rng(0).integers(0, 255, (60, 80, 3), np.uint8)
    pictures = {
        "too dark": checks(8, 8) // 24,
        "blank": np.full((480, 640, 3), 128, np.uint8),
        "too small": noise,
        "outside the picture": checks(8, 8)[:, :345],
        "no checkered board": cv2.resize(noise, (320, 240), interpolation=cv2.INTER_CUBIC),
    }
    for reason, picture in pictures.items():
        with pytest.raises(NoBoardError, match=reason):
            find_board(picture)


def test_a_board_of_the_wrong_size_names_the_option():
    with pytest.raises(NoBoardError, match="choose its variant"):
        find_board(checks(10, 10), [8])


def test_rough_corners_in_any_order_give_the_exact_board():
    grid = board_at(checks(10, 10), [(104, 57), (97, 463), (503, 63), (496, 457)])
    assert grid.size == 10
    assert np.abs(grid.corners - [(100, 60), (500, 60), (500, 460), (100, 460)]).max() < 2


@pytest.mark.parametrize(
    "corners",
    [[(0, 0), (9, 9)], [(0, 0), (100, 100), (200, 200), (300, 300)], [(9e3, 0), *[(1, 1)] * 3]],
)
def test_senseless_corners_are_refused(corners):
    with pytest.raises(VisionError, match="corner"):
        board_at(checks(8, 8), corners)


def test_a_fit_recovers_the_lens_and_the_perspective():
    corners = np.array([(90, 40), (560, 60), (620, 450), (30, 430)])
    flat = Grid.from_corners(8, corners, (480, 640))
    bent, points = replace(flat, bend=0.2), lattice(9).reshape(-1, 2)
    fitted = flat.fitted(points, bent.project(points), lens=True)
    assert np.abs(fitted.corners - bent.corners).max() < 1


def test_finds_a_real_board_of_each_set(shared_data):
    labels = json.loads((shared_data / "photos" / "labels.json").read_text())
    for label in {label["set"]: label for label in labels}.values():
        grid = find_board(cv2.imread(str(shared_data / "photos" / label["file"])))
        assert error_in_squares(grid, np.array(label["corners"])) < 0.35, label["file"]
