"""Moves in motion, their sound, and input that comes too early."""

import pytest
from games import at
from playwright.sync_api import expect
from table_page import middle_of

from plopp_widget import Drop, Game, Position, Tip

SLOW = 0.001  # a speed at which a move is still in motion when the test ends
SETTLE = "root => root.getAnimations({subtree: true}).forEach(each => each.finish())"


def moving(table):
    table.find(".table:not([data-moves])").wait_for()


def plays(light):
    return sum(request["do"] == "play" for request in light.requests)


@pytest.mark.parametrize("early", ["click", "Enter", "long press"])
def test_an_early_input_only_shows_the_next_persons_position(light, early):
    table, page = light.open(players=2, seed=2, speed=SLOW), light.page
    lane = table.find(".columns button").nth(2)
    lane.click()
    moving(table)
    page.clock.install()
    page.clock.pause_at(4e9)
    if early == "long press":
        page.mouse.down()
        page.clock.run_for(2000)
        page.mouse.up()
    for _ in range(2):
        page.keyboard.press("Enter") if early == "Enter" else lane.click()
    expect(table.find(".own .name")).to_have_text("Player 2")
    page.clock.resume()
    table.shows(light.game)
    assert plays(light) == 1
    lane.click()
    moving(table)
    assert plays(light) == 2


def test_an_early_enter_does_not_tip_a_runway_that_has_just_jammed(light):
    full = "BY.../YBRPB/BYPRY/YBRPB"
    table = light.open(at(full, ["BYB", "RP", "PR"]), speed=SLOW)
    table.click(light.game, Drop(0, 180, 2))
    moving(table)
    light.page.keyboard.press("Enter")
    table.shows(light.game)
    assert light.game.legal_moves() == [Tip()]
    expect(table.button("Tip the runway")).to_be_visible()


def test_a_bot_plays_on_its_own_runway_while_yours_stays_in_the_middle(light):
    table = light.open(seed=7, bots={1: "greedy"}, speed=SLOW)
    table.find(".columns button").first.click()
    moving(table)
    while not table.find(".rival .ghost").count():
        table.root.evaluate(SETTLE)
    expect(table.find(".rival .held")).to_be_visible()
    expect(table.prompt).to_contain_text("Greedy bot: Card")
    expect(table.find(".stage .field")).to_have_attribute("data-seat", "0")
    expect(table.find(".stage [data-cell]")).to_have_count(light.game.runways[0].marble_count)


def test_a_marble_keeps_its_element_through_a_chain_that_is_cheered(light):
    table = light.open(at("P..../BY.../YRR..", ["YR", "BB"]), speed=3)
    table.root.evaluate("""root => {
        const seen = window.seen = {shouts: new Set(), scores: new Set(), sparks: 0};
        new MutationObserver(() => {
            seen.shouts.add(root.querySelector('.shout')?.textContent);
            seen.scores.add(+root.querySelector('.score').textContent);
            seen.sparks += root.querySelectorAll('.sparks i').length;
        }).observe(root, {subtree: true, childList: true, characterData: true});
    }""")
    purple = table.find('.stage [data-cell][data-letter="P"]').element_handle()
    table.click(light.game, Drop(0, 0, 2))
    table.find('.table[data-moves="1"]').wait_for()
    table.shows(light.game)
    assert [pop.link for pop in light.game.pops] == [1, 2]
    assert purple.evaluate("node => node.isConnected && node.dataset.cell") == "2,0"
    assert light.page.evaluate("[...seen.shouts].filter(Boolean)") == ["Plopp!", "Chain ×2!"]
    assert light.page.evaluate("Math.max(...seen.scores)") == light.game.scores[0]
    assert light.page.evaluate("seen.sparks") > 0
    expect(table.find(".sparks i")).to_have_count(0)


def test_many_moves_from_python_leave_no_backlog(light):
    table = light.open(players=4, seed=2, advanced=True, speed=1)
    for count in range(100):
        moves = light.game.legal_moves()
        light.table.undo() if count % 3 == 2 else light.table.play(moves[count % 2 - 1])
        if count % 10 == 9:
            light.flush()
    table.shows(light.game)


def test_a_game_of_bots_can_be_paused_stepped_and_watched_to_its_end(light):
    options = {"solo": "easy", "advanced": True, "start": Position(turns=12)}
    table = light.open(seed=3, bots=["novice"], speed=10, **options)
    expect(table.root).not_to_contain_text("Turn 1 of")
    table.root.press("Enter")
    table.button("Play").wait_for()
    count = len(light.game.moves)
    table.button("Step").click()
    table.wait_for(count + 1)
    light.page.wait_for_timeout(300)
    assert len(light.game.moves) == count + 1
    table.button("Play").click()
    table.find(".results").wait_for()
    table.shows(light.game)


def test_reduced_motion_is_heeded(new_light):
    light = new_light(reduced_motion="reduce")
    table = light.open(seed=2, bots={1: "greedy"}, speed=SLOW)
    table.find(".columns button").first.click()
    table.wait_for(2)
    assert light.page.evaluate("document.getAnimations().length") == 0


def test_there_is_no_sound_until_it_is_asked_for_and_then_it_stays_on(light):
    light.page.add_init_script("""
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (...given) { tones++; start.apply(this, given); };
    """)

    def tones_of_a_move():
        table = light.open(Game(seed=1))
        light.page.mouse.click(*middle_of(table.find(".columns button").first))
        table.wait_for(1)
        return table, light.page.evaluate("tones")

    table, tones = tones_of_a_move()
    assert tones == 0
    table.button("Save, open and settings").click()
    table.root.get_by_label("Sound").check()
    assert tones_of_a_move()[1] > 0
