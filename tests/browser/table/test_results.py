"""The end of a game: the result, the chart, the best chain and the next game."""

import pytest
from games import at
from playwright.sync_api import expect

from plopp_widget import Drop, Game, Position

CHAIN = "P..../BY.../YRR.."  # card 1 in columns 3 and 4 pops red, and then yellow


def play_a_winning_chain(light, **options):
    start = Position(runways=[CHAIN, "....."], cards=["YR", "BB", "PY"], turns=1)
    table = light.open(start=start, seed=1, bots={1: "greedy"}, **options)
    table.click(light.game, Drop(0, 0, 2))
    table.find(".results").wait_for()
    return table


def test_the_end_names_the_winner_charts_the_scores_and_replays_the_best_chain(light):
    table = play_a_winning_chain(light, speed=10)
    final, (mine, theirs) = light.game.copy(), light.game.scores
    expect(table.find(".headline")).to_have_text(f"You win!by {mine} points to {theirs}")
    first = final.at(0).scores
    chart = f"Score after each turn. You: {first[0]}, {mine}. Greedy bot: {first[1]}, {theirs}."
    expect(table.find(".score-chart svg")).to_have_attribute("aria-label", chart)
    expect(table.prompt).to_contain_text("Your best chain popped 2 sets in turn 1.")

    table.root.evaluate("""root => {
        window.labels = new Set();
        const note = () => labels.add(root.querySelector('.pop-label')?.textContent);
        const changes = {subtree: true, childList: true, characterData: true};
        new MutationObserver(note).observe(root, changes);
    }""")
    table.button("Watch it").click()
    light.page.wait_for_function("labels.has('Chain ×2!')")
    table.shows(final)
    light.page.evaluate("model.set('speed', 0.001)")
    table.button("Watch it").click()
    expect(table.find(".chip")).to_have_text("Replay")
    table.button("Stop").click()
    table.shows(final)
    assert light.game == final


def test_a_stronger_opponent_and_a_rematch_keep_the_persons_name(light):
    table = play_a_winning_chain(light, names=["Ada", None])
    expect(table.find(".prompt .primary")).to_have_text("Stronger opponent")
    table.button("Stronger opponent").click()
    table.wait_for(0)
    assert light.game.names[0] == "Ada"
    expect(table.find(".opponent .name")).to_have_text("Level 4 bot")
    play_a_winning_chain(light, names=["Ada", None]).button("Rematch").click()
    table.wait_for(0)
    assert light.game.names == ("Ada", "Greedy bot")


@pytest.mark.parametrize(
    ("game", "headline"),
    [
        (at(".....", turns=1, solo="easy"), "Not this time.0 points, for a target of 60."),
        (at(".....", turns=1), "0 pointsis the final score."),
        (
            Game(start=Position(runways=["....."] * 2, cards=["BY"] * 3, turns=1, current=1)),
            "It’s a tie!Player 1 and Player 2 share the win with 0 points.",
        ),
    ],
)
def test_the_headline_fits_the_kind_of_game(light, game, headline):
    table = light.open(game.after(Drop(0, 0, 0)))
    expect(table.find(".headline")).to_contain_text(headline)
    expect(table.button("Watch it")).to_have_count(0)
    expect(table.button("Stronger opponent")).to_have_count(0)


def test_two_bots_that_share_the_win_are_no_tie_for_the_person(light):
    start = Position(runways=["....."] * 3, cards=["BY"] * 3, points=[0, 9, 9], turns=1, current=2)
    table = light.open(Game(start=start).after(Drop(0, 0, 0)), bots={1: "novice", 2: "greedy"})
    expect(table.find(".headline")).to_have_text("Novice bot and Greedy bot win!with 9 points each")
