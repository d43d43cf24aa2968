"""Solutions to the flood-fill lesson. Each section answers the exercise that it names."""

from collections import deque

# %% group_size
group_size = 6


# %% matches
def matches(marble, color):
    return marble in (color, "W")


# %% count_marbles
def count_marbles(grid, color):
    count = 0
    for row in grid:
        for marble in row:
            if matches(marble, color):
                count += 1
    return count


# %% neighbours
def neighbours(grid, cell):
    row, column = cell
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [(r, c) for r, c in around if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


# %% touching_pairs
def touching_pairs(grid, color):
    ends = 0
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if matches(grid[row][column], color):
                ends += sum(matches(grid[r][c], color) for r, c in neighbours(grid, (row, column)))
    return ends // 2


# %% flood_fill
def flood_fill(grid, start, color):
    frontier, visited = [start], {start}
    while frontier:
        for row, column in neighbours(grid, frontier.pop()):
            if (row, column) not in visited and matches(grid[row][column], color):
                visited.add((row, column))
                frontier.append((row, column))
    return visited


# %% count_groups
def count_groups(grid, color):
    count, counted = 0, set()
    for row in range(len(grid)):
        for column in range(len(grid[0])):
            if matches(grid[row][column], color) and (row, column) not in counted:
                counted.update(flood_fill(grid, (row, column), color))
                count += 1
    return count


# %% distances
def distances(grid, start, color):
    frontier, steps = deque([start]), {start: 0}
    while frontier:
        current = frontier.popleft()
        for row, column in neighbours(grid, current):
            if (row, column) not in steps and matches(grid[row][column], color):
                steps[row, column] = steps[current] + 1
                frontier.append((row, column))
    return steps


# %% shortest_ways
def shortest_ways(grid, start, goal, color):
    steps = distances(grid, start, color)
    ways = {start: 1}
    for cell in sorted(steps, key=steps.get)[1:]:
        nearer = [each for each in neighbours(grid, cell) if steps.get(each) == steps[cell] - 1]
        ways[cell] = sum(ways[each] for each in nearer)
    return ways[goal]


# %% find_sets
def find_sets(grid):
    sets = []
    for color in "BYRP":
        done = set()
        for row, marbles in enumerate(grid):
            for column, marble in enumerate(marbles):
                if matches(marble, color) and (row, column) not in done:
                    group = flood_fill(grid, (row, column), color)
                    done.update(group)
                    if len(group) >= 3:
                        sets.append((color, group))
    return sets


# %% best_drop
def best_drop(grid, color):
    best = 0
    for column in range(len(grid[0])):
        gaps = [row for row in range(len(grid)) if grid[row][column] == "."]
        if gaps:
            row, after = max(gaps), list(grid)
            after[row] = grid[row][:column] + color + grid[row][column + 1 :]
            best = max(best, len(flood_fill(after, (row, column), color)))
    return best


# %% run_length
def run_length(marbles, color):
    if marbles == "" or not matches(marbles[0], color):
        return 0
    return 1 + run_length(marbles[1:], color)


# %% recursive_fill
def recursive_fill(grid, start, color):
    visited = set()

    def visit(current):
        visited.add(current)
        for row, column in neighbours(grid, current):
            if (row, column) not in visited and matches(grid[row][column], color):
                visit((row, column))

    visit(start)
    return visited


# %% longest_way
def longest_way(grid, start, color):
    def most_steps(way):
        best = 0
        for row, column in neighbours(grid, way[-1]):
            if (row, column) not in way and matches(grid[row][column], color):
                best = max(best, 1 + most_steps([*way, (row, column)]))
        return best

    return most_steps([start])
