"""Solutions to the extension of combinatorics. Each section answers the exercise that it names."""


# %% columns
def columns(height):
    total = 0
    for marbles in range(height + 1):
        total = total + 5**marbles
    return total


# %% triples
def triples(width, height):
    flat = max(width - 2, 0) * height
    upright = max(height - 2, 0) * width
    bent = 4 * (width - 1) * (height - 1)
    return flat + upright + bent


# %% calm_columns
def calm_columns(height):
    return 1 + sum(4 * 3 ** (marbles - 1) for marbles in range(1, height + 1))


# %% cross_cards
cross_cards = (32 + 4 + 8 + 4) // 4


# %% pair_cards
def pair_cards(colors):
    return (colors**2 + colors) // 2


# %% half_turn
half_turn = 3 * 3


# %% strip_cards
strip_cards = (4**3 + 4**2) // 2


# %% square_cards
def square_cards(colors):
    return (colors**4 + colors + colors**2 + colors) // 4


# %% rings
def rings(length, colors):
    from math import gcd

    return sum(colors ** gcd(turn, length) for turn in range(length)) // length


# %% rows_of_three
rows_of_three = 4**3 - 4


# %% quiet_rows
def quiet_rows(length):
    single, pair = 4, 0
    for _ in range(length - 1):
        single, pair = 3 * (single + pair), single
    return single + pair


# %% patient_rows
def patient_rows(length, size):
    endings = [4] + [0] * (size - 2)
    for _ in range(length - 1):
        endings = [3 * sum(endings), *endings[:-1]]
    return sum(endings)
