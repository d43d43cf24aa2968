"""Solutions to the flood-fill lesson. Each name is an exercise's."""

from collections import deque

group_size = 6


def neighbours(grid, cell):
    row, column = cell
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def matches(marble, color):
    return marble in (color, "W")


def flood_fill(grid, start, color):
    frontier, visited = [start], {start}
    while frontier:
        for row, column in neighbours(grid, frontier.pop()):
            if (row, column) not in visited and matches(grid[row][column], color):
                visited.add((row, column))
                frontier.append((row, column))
    return visited


def distances(grid, start, color):
    frontier, steps = deque([start]), {start: 0}
    while frontier:
        current = frontier.popleft()
        for row, column in neighbours(grid, current):
            if (row, column) not in steps and matches(grid[row][column], color):
                steps[row, column] = steps[current] + 1
                frontier.append((row, column))
    return steps


def find_sets(grid):
    sets = []
    for color in "BYRP":
        done = set()  # afresh for each colour, since a joker can be in a set of each
        for row, marbles in enumerate(grid):
            for column, marble in enumerate(marbles):
                if matches(marble, color) and (row, column) not in done:
                    group = flood_fill(grid, (row, column), color)
                    done |= group
                    if len(group) >= 3:
                        sets.append((color, group))
    return sets
