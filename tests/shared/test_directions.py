import math

import pytest

from gridhold_shared.directions import DX, DY, Direction, degrees_off, direction_of


def vector(bearing):
    return math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))


@pytest.mark.parametrize("direction", Direction)
def test_each_direction_has_a_sector_of_45_degrees(direction):
    assert direction_of(DX[direction], DY[direction]) == direction
    assert {direction_of(*vector(direction * 45 + off)) for off in (-22.4, 22.4)} == {direction}


def test_without_diagonals_each_has_90():
    for direction in 0, 2, 4, 6:
        assert {direction_of(*vector(direction * 45 + off), diagonals=False) for off in (-44, 44)} == {direction}


def test_the_angle_to_a_facing_goes_the_short_way_round():
    assert [degrees_off(Direction.NW, *vector(bearing)) for bearing in (315, 10, 135, 280)] == [0, 55, 180, 35]
