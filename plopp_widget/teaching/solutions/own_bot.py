"""Solutions to the lesson on bots. Each section answers the exercise that it names."""

from math import comb


# %% score_after
def score_after(game, move):
    me = game.current
    after = game.after(move)
    return after.scores[me]


# %% best_move
def best_move(game, rate):
    best, best_rating = None, float("-inf")
    for move in game.legal_moves():
        rating = rate(game, move)
        if rating > best_rating:
            best, best_rating = move, rating
    return best


# %% best_moves
def best_moves(game, rate):
    top = rate(game, best_move(game, rate))
    return [move for move in game.legal_moves() if rate(game, move) == top]


# %% win_share
def win_share(leads):
    wins = 0
    for lead in leads:
        if lead > 0:
            wins += 1
        elif lead == 0:
            wins += 0.5
    return wins / len(leads)


# %% games_needed
games_needed = 400


# %% luck_chance
def luck_chance(wins, games):
    return sum(comb(games, k) for k in range(wins, games + 1)) / 2**games


# %% stacked_pairs
def stacked_pairs(runway):
    pairs = 0
    for column in runway.columns:
        for i in range(len(column) - 1):
            if column[i] == column[i + 1]:
                pairs += 1
    return pairs


# %% bot
def rate(game, move):
    me = game.current
    after = game.after(move)
    runway = after.runways[me]
    return after.scores[me] + 0.3 * runway.marble_count + 1 * stacked_pairs(runway)


def bot(game, rng):
    return best_move(game, rate)


# %% side_pairs
def side_pairs(runway):
    pairs = 0
    for row in runway.rows:
        for i in range(len(row) - 1):
            if row[i] != "." and row[i] == row[i + 1]:
                pairs += 1
    return pairs
