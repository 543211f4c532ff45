"""Every theme can be read: by WCAG's contrast ratio, and through simulated colour blindness."""

from itertools import combinations

import numpy as np
import pytest

from lifeboard.formats.colours.themes import themes

SCHEMES = ["light", "dark"]
every_palette = pytest.mark.parametrize(
    "palette", [pytest.param(one.palette(s), id=f"{name}-{s}") for name, one in themes().items() for s in SCHEMES]
)
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    "tritanopia": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
USUAL_SIGHT = np.eye(3)


def xyz(colours, sight):
    rgb = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return (linear @ np.transpose(sight)).clip(0, 1) @ TO_XYZ.T


def contrasts(some, others, sight=USUAL_SIGHT):
    ratios = np.divide.outer(xyz(some, sight)[:, 1] + 0.05, xyz(others, sight)[:, 1] + 0.05)
    return np.maximum(ratios, 1 / ratios)


def difference(one, other, sight=USUAL_SIGHT):
    """The distance in CIELAB, in which 2 is just noticeable and 20 is plainly another colour."""
    x, y, z = np.subtract(*np.cbrt(xyz([one, other], sight) / TO_XYZ.sum(axis=1)))
    return np.linalg.norm([116 * y, 500 * (x - y), 200 * (y - z)])


def live(palette):
    return [palette.cell, *palette.ages, *palette.drawn]


def test_the_measures_agree_with_known_values():
    assert contrasts(["#000000", "#767676"], ["#ffffff"]).ravel() == pytest.approx([21, 4.54], abs=0.01)
    red, green = "#c8553d", "#6b8e23"
    assert difference(red, green, COLOUR_BLINDNESS["deuteranopia"]) < 20 < 60 < difference(red, green)


@every_palette
def test_live_against_dead_is_three_to_one_at_every_age_and_zoom(palette):
    assert contrasts([*live(palette), *palette.shades], [palette.paper]).min() >= 3


@every_palette
def test_a_trail_is_never_mistaken_for_a_live_cell(palette):
    assert contrasts(live(palette), palette.trails).min() >= 3
    assert contrasts(palette.trails, [palette.paper]).max() < 1.7


@every_palette
def test_grid_lines_show_and_every_tenth_is_heavier(palette):
    line, heavy_line = contrasts([palette.grid, palette.heavy_grid], [palette.paper]).ravel()
    assert 1.25 < line < heavy_line / 1.3


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("name", [name for name in themes() if name != "ink"])
def test_newborn_resting_and_just_dead_cells_differ(name, scheme):
    palette = themes()[name].palette(scheme)
    assert difference(palette.ages[0], palette.ages[-1]) > 40
    assert difference(palette.trails[0], palette.paper) > 15


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_theme_for_projectors_is_seven_to_one(scheme):
    palette = themes()["contrast"].palette(scheme)
    assert contrasts(live(palette), [palette.paper]).min() >= 7


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("sight", COLOUR_BLINDNESS.values(), ids=COLOUR_BLINDNESS)
def test_the_colour_safe_theme_survives_colour_blindness(sight, scheme):
    palette = themes()["safe"].palette(scheme)
    assert contrasts(live(palette), [palette.paper, *palette.trails], sight).min() >= 3
    for pair in combinations([palette.ages[0], palette.ages[-1], palette.trails[0]], 2):
        assert difference(*pair, sight) > 40
