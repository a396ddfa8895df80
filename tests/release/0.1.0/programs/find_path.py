from gridhold_server import find_path, load_map

grid = load_map("yard.txt")
assert find_path(grid, (0, 0), (2, 0), diagonals=False) == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]
