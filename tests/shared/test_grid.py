import pytest

from gridhold_shared.grid import FLOOR, LOW, WALL, Grid


def test_everything_outside_the_map_is_wall():
    grid = Grid.from_rows([".~#"])
    assert [grid.terrain(x, 0) for x in (-9, -1, 0, 1, 2, 3)] == [WALL, WALL, FLOOR, LOW, WALL, WALL]
    assert all(grid.cells[grid.spot(0, 0) + offset] for offset in grid.offsets)


def test_a_spot_leads_back_to_its_cell():
    grid = Grid.from_rows(["...", "..."])
    assert all(grid.cell(grid.spot(x, y)) == (x, y) for x in range(3) for y in range(2))


def test_a_copy_changes_alone():
    grid = Grid.from_rows([".~"])
    copy = grid.copy()
    copy.cells[copy.spot(0, 0)] = WALL
    assert (grid.to_bytes(), copy.to_bytes()) == (bytes([FLOOR, LOW]), bytes([WALL, LOW]))


def test_terrain_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="needs 4 cells, not 3"):
        Grid(2, 2, bytes(3))
