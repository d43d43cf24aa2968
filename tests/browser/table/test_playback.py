"""Animations, sounds, the pace of bots, and input during an animation."""

import pytest
from games import at
from page_checks import requests_sent
from playwright.sync_api import expect
from table_page import middle_of

from plopp_widget import Drop, Game, Position, Tip

SLOW = 0.001  # at this speed an animation takes minutes, so it ends only when the test ends it


def wait_for_animation(table):
    table.find(".table:not([data-moves])").wait_for()


def finish_animations_until(page, selector):
    """End one animation after another, until an element matches `selector`."""
    script = """selector => document.querySelector(selector)
        ?? document.getAnimations().forEach(animation => animation.finish())"""
    page.wait_for_function(script, arg=selector)


def stop_clock(page):
    """From now on, the page's timers fire only when the test advances the clock."""
    page.clock.install()
    page.clock.pause_at(4e9)


@pytest.mark.parametrize("early_input", ["click", "Enter", "long press"])
def test_input_during_an_animation_skips_it_and_makes_no_move(light, early_input):
    table, page = light.open(players=2, seed=2, speed=SLOW), light.page
    column = table.find(".columns button").nth(2)
    column.click()
    wait_for_animation(table)
    stop_clock(page)
    if early_input == "long press":
        page.mouse.down()
        page.clock.run_for(2000)
        page.mouse.up()
    for _ in range(2):
        page.keyboard.press("Enter") if early_input == "Enter" else column.click()
    expect(table.find(".main-plate .name")).to_have_text("Player 2")
    page.clock.resume()
    table.shows(light.game)
    assert requests_sent(light).count("play") == 1
    column.click()
    wait_for_animation(table)
    assert requests_sent(light).count("play") == 2


def test_enter_during_an_animation_does_not_tip_a_runway_that_has_just_jammed(light):
    full = "BY.../YBRPB/BYPRY/YBRPB"
    table = light.open(at(full, ["BYB", "RP", "PR"]), speed=SLOW)
    table.click(light.game, Drop(0, 180, 2))
    wait_for_animation(table)
    light.page.keyboard.press("Enter")
    assert requests_sent(light).count("play") == 1
    table.shows(light.game)
    assert light.game.legal_moves() == [Tip()]
    expect(table.button("Tip the runway")).to_be_visible()


def test_a_bot_plays_on_its_own_runway_while_the_persons_stays_in_the_middle(light):
    table = light.open(seed=7, bots={1: "greedy"}, speed=SLOW)
    table.find(".columns button").first.click()
    finish_animations_until(light.page, ".opponent .ghost")
    expect(table.find(".opponent .selection")).to_be_visible()
    expect(table.prompt).to_contain_text("Greedy bot drops card")
    expect(table.find(".main-runway .field")).to_have_attribute("data-seat", "0")
    expect(table.find(".main-runway [data-cell]")).to_have_count(light.game.runways[0].marble_count)


def test_a_chain_shows_labels_and_sparks_and_a_falling_marble_keeps_its_element(light):
    table = light.open(at("P..../BY.../YRR..", ["YR", "BB"]), speed=3)
    table.root.evaluate("""root => {
        const seen = window.seen = {labels: new Set(), scores: new Set(), sparks: 0};
        new MutationObserver(() => {
            seen.labels.add(root.querySelector('.pop-label')?.textContent);
            seen.scores.add(+root.querySelector('.score').textContent);
            seen.sparks += root.querySelectorAll('.sparks i').length;
        }).observe(root, {subtree: true, childList: true, characterData: true});
    }""")
    purple = table.find('.main-runway [data-cell][data-letter="P"]').element_handle()
    table.click(light.game, Drop(0, 0, 2))
    table.wait_for(1)
    table.shows(light.game)
    assert [pop.link for pop in light.game.pops] == [1, 2]
    assert purple.evaluate("node => node.isConnected && node.dataset.cell") == "2,0"
    assert light.page.evaluate("[...seen.labels].filter(Boolean)") == ["Plopp!", "Chain ×2!"]
    assert light.page.evaluate("Math.max(...seen.scores)") == light.game.scores[0]
    assert light.page.evaluate("seen.sparks") > 0
    expect(table.find(".sparks i")).to_have_count(0)


def test_after_many_moves_from_python_only_the_last_turn_is_animated(light):
    """No animation ends by itself at this speed, so a backlog would leave the page at turn 1."""
    table = light.open(players=4, seed=2, advanced=True, speed=SLOW)
    for _ in range(4):
        for _ in range(9):
            light.table.play(light.game.legal_moves()[0])
        light.flush()
        wait_for_animation(table)
        last = light.game.steps[-1]
        expect(table.find(".turn-counter")).to_have_text(f"Turn {last.turn} of 10")
        expect(table.find(".main-plate .name")).to_have_text(f"Player {last.player + 1}")
    finish_animations_until(light.page, "[data-moves]")
    table.shows(light.game)


def test_an_undo_from_python_cancels_the_animation(light):
    table = light.open(players=2, seed=2, speed=SLOW)
    for _ in range(3):
        light.table.play(light.game.legal_moves()[0])
    light.flush()
    wait_for_animation(table)
    light.table.undo()
    light.flush()
    table.shows(light.game)
    assert len(light.game.moves) == 2


def test_a_game_of_bots_can_be_paused_stepped_and_watched_to_its_end(light):
    clock, options = light.page.clock, {"solo": "easy", "advanced": True}
    stop_clock(light.page)
    table = light.open(seed=3, bots=["novice"], speed=10, start=Position(turns=12), **options)
    clock.fast_forward(1000)
    table.wait_for(1)

    table.root.press("Enter")
    table.button("Play").wait_for()
    clock.fast_forward(60_000)
    assert requests_sent(light).count("bot") == 1
    table.button("Step").click()
    table.wait_for(2)
    clock.fast_forward(60_000)
    assert requests_sent(light).count("bot") == 2

    table.button("Play").click()
    clock.resume()
    table.find(".results").wait_for()
    table.shows(light.game)


def test_nothing_is_animated_if_the_system_asks_for_reduced_motion(new_light):
    light = new_light(reduced_motion="reduce")
    table = light.open(seed=2, bots={1: "greedy"}, speed=SLOW)
    table.find(".columns button").first.click()
    table.wait_for(2)
    assert light.page.evaluate("document.getAnimations().length") == 0


def test_sound_is_off_by_default_and_the_setting_survives_a_reload(light):
    light.page.add_init_script("""
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (...args) { tones++; start.apply(this, args); };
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
