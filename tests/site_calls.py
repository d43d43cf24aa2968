"""What works in a notebook on the site and what does not, for the real site and its imitation."""

SETUP = """from plopp_widget import *
import plopp_widget.counting, plopp_widget.rl
game = Game(seed=1, start=Position(runways=["RR.RR"], cards=["BY", "RB"], turns=1))
finished = game.copy()
while not finished.over:
    finished.play(finished.legal_moves()[0])
"""
WORKING = [
    "assert isinstance(review(finished)[0], ReviewedMove)",
    "assert 'red' in str(explain(game, rank_moves(game)[0].move))",
    "assert len(afterstates(game)) > 0",
    "assert isinstance(PloppWidget(game), PloppWidget)",
    "assert mean_interval([1, 2, 3]).mean == 2",
    "game.save('game.json'); assert Game.load('game.json').cards == game.cards",
    "worksheet('BY').save('sheet.html')",
]
# By the name that the error must begin with.
FAILING = {
    "simulate": "simulate('greedy', 1)",
    "simulate_moves": "simulate_moves('greedy', 1)",
    "simulate_pops": "simulate_pops('greedy', 1)",
    "tournament": "tournament(['greedy', 'random'], 1)",
    "league": "league(['greedy', 'random'], 1)",
    "plot_pop_sizes": "plot_pop_sizes(None)",
    "plot_scores": "PloppWidget(finished).plot_scores()",
    "pops_table": "PloppWidget(finished).pops_table()",
    "grade": "grade('.')",
    "open_room": "open_room(host='127.0.0.1', port=0)",
    "train_expert": "train_expert(games=1, n_jobs=2)",
    "PloppEnv": "plopp_widget.PloppEnv()",
}
SENTENCE = (
    r"{name} needs \w+, which Python in this browser lacks, "
    r"but it works where Plopp is installed on a computer\."
)
