import numpy as np
import pytest
from backends import in_engine, without_numba
from games import VARIANTS, at, played, reshuffled

from plopp_widget import Drop, Game, Pop, Redeem, Rules, Runway, afterstates
from plopp_widget.batch.afterstates import NAMES

pytestmark = pytest.mark.xdist_group("kernel")


def arrays(after):
    return {name: (getattr(after, name).dtype, getattr(after, name).tolist()) for name in NAMES}


def test_a_row_holds_what_its_move_leads_to():
    game = at("RR...", cards=["RRB", "YY"], tokens=["blue"], turns=5)
    after = afterstates(game)
    assert list(dict.fromkeys(after.moves)) == game.legal_moves()
    (row,) = np.flatnonzero(after.moves == Drop(0, 0, 2))
    assert after.runway[row].tolist() == np.asarray(Runway("...../...../...../....B")).tolist()
    assert (after.points[row], after.pops[row]) == (game.board[2][1], 1)
    assert (after.tokens[row], after.token_colors[row].tolist()) == (2, [1, 0, 0, 0])
    assert (after.marbles[row], after.heights[row].tolist()) == (1, [0, 0, 0, 0, 1])
    assert after.score[row] == game.after(Drop(0, 0, 2)).scores[0]
    assert (after.turn_over[row], after.turns_left[row]) == (True, 4)
    assert (after.moves[-1], after.turn_over[-1], after.turns_left[-1]) == (Redeem("b", 4), 0, 5)


def test_a_move_has_a_row_for_each_way_to_settle_it():
    game = at("R..YY", cards=["RW"], turns=2)
    after, move = afterstates(game), Drop(0, 0, 1)
    runways = after.runway[after.moves == move][:, -1].tolist()
    assert sorted(runways) == [[0, 0, 0, 2, 2], [3, 3, 0, 0, 0]]
    game.play(move)
    assert afterstates(game).moves.tolist() == [Pop("yellow", (3, 2)), Pop("red", (3, 0))]
    assert afterstates(game).turn_over.all()


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_compiled_rows_are_the_engines_in_every_state(options):
    whole = played(seed=5, **options)
    for moves in range(len(whole.moves) + 1):
        game = whole.at(moves)
        with in_engine():
            expected = arrays(afterstates(game))
        assert arrays(afterstates(game)) == expected
    assert len(afterstates(whole)) == 0


def test_the_rows_are_the_same_without_numba_and_for_any_order_of_the_piles():
    for moves in range(0, 25, 3):
        game = played(seed=2, moves=moves, advanced=True)
        expected = arrays(afterstates(game))
        assert arrays(afterstates(reshuffled(game))) == expected
        with without_numba():
            assert arrays(afterstates(game)) == expected


def test_rules_beyond_the_bitboards_have_rows_too():
    game = Game(seed=1, rules=Rules(width=9, height=8))
    after = afterstates(game)
    assert after.runway.shape[1:] == (8, 9)
    assert after.runway[0].tolist() == np.asarray(game.after(after.moves[0]).runways[0]).tolist()


def test_a_chain_with_too_many_orders_is_refused():
    rules = Rules(width=7, height=7, min_size=2, cards=["BBYY/RRPP/YYBB/PPRR"] * 44)
    with pytest.raises(ValueError, match="more than 100 000"):
        afterstates(Game(advanced=True, rules=rules))
