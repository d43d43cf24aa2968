"""The expert: a learnt value function, a search that uses it, and its training by self-play.

    player          `Expert`, the bot
    advice          the expected score of each move, for the coach
    lookahead       plans a turn for each move, and samples the turn after it
    search          the beam search through one turn
    evaluation      the value function, which is a sum of weights
    skill           how a weaker player errs
    features        the table of features, and the index of each weight
    heuristic       takes the place of `lookahead` under rules that no weights fit
    compatibility   which weights fit a game
    weights         the result of a training
    storage         the file that holds the weights
    training        the rounds of a training, and its first weights
    td_learning     self-play and the TD(λ) update

Importing `player`, `compatibility` or `weights` imports no NumPy, so that the plain bots need none.
"""
