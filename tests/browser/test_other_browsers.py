"""A short game in Firefox and in WebKit, served by Voilà, and a move in a room."""

import random

import pytest
from hosts import server, write_notebook
from other_browsers import BROWSERS, wait_for
from selenium.webdriver import ActionChains, Keys
from servers import PloppHost, stored_game
from table_page import _SHOWN, _marbles

from plopp_widget import Drop, PloppWidget, Position

pytestmark = pytest.mark.extended

SHORT_GAME = "PloppWidget(seed=7, bots=[None, 'greedy'], start=Position(turns=5), speed=4)"
OPACITIES = (
    "[...document.querySelectorAll('.plopp .ghost')].map(node => getComputedStyle(node).opacity)"
)


class SeleniumTable:
    """Like TablePage, but for Selenium."""

    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements("css selector", f".plopp {selector}")

    def button(self, name):
        buttons = "[...document.querySelectorAll('.plopp button')]"
        named = f"{buttons}.find(button => button.innerText.trim() == arguments[0])"
        return wait_for(self.driver, named, name)

    def shows(self, game):
        moves = "document.querySelector('.plopp .table')?.dataset.moves"
        wait_for(self.driver, f"{moves} === '{len(game.moves)}'")
        shown = self.driver.execute_script(f"return ({_SHOWN})(document.querySelector('.plopp'))")
        assert shown["marbles"] == [_marbles(runway) for runway in game.runways]
        assert shown["scores"] == list(map(str, game.scores))

    def pick(self, game, move):
        """Select the move's card and rotation, and return the column to point at."""
        self.all(".card")[move.card].click()
        self.all(".turn")[move.rotation // 90].click()
        width = game.cards[move.card].turned(move.rotation).width
        return self.all(".columns button")[move.column + (width - 1) // 2]

    def click(self, game, move):
        self.pick(game, move).click()

    def drag(self, game, move):
        column = self.pick(game, move)
        actions = ActionChains(self.driver).click_and_hold(self.all(".card")[move.card])
        actions.move_by_offset(12, 0).move_to_element(column).release().perform()

    def type(self, game, move):
        self.pick(game, move)
        keys = [Keys.LEFT] * game.rules.width + [Keys.RIGHT] * move.column
        ActionChains(self.driver).send_keys(*keys, Keys.ENTER).perform()

    def choose(self, game, move):
        self.all(".sets button")[game.legal_moves().index(move)].click()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voila")
    write_notebook(
        folder / "game.ipynb", f"from plopp_widget import PloppWidget, Position\n{SHORT_GAME}"
    )
    with server(folder, "voila", "game.ipynb", "--no-browser") as address:
        yield address


@pytest.mark.parametrize("name", BROWSERS)
def test_a_game_by_mouse_drag_and_keys_with_a_reload_and_a_move_in_a_room(url, name, tmp_path):
    twin, rng = (
        eval(SHORT_GAME, {"PloppWidget": PloppWidget, "Position": Position}),
        random.Random(1),
    )
    with BROWSERS[name]() as driver:
        driver.get(url)
        table = SeleniumTable(driver)
        for make_move in table.click, table.drag, table.type, table.drag, table.click:
            if twin.turn == 4:
                table.shows(twin.game)  # the page saves a move when Python has replied
                driver.refresh()
                table.button("Go on").click()
            table.shows(twin.game)
            move = rng.choice([each for each in twin.game.legal_moves() if isinstance(each, Drop)])
            if twin.turn == 2:
                ActionChains(driver).move_to_element(table.pick(twin.game, move)).perform()
                wait_for(
                    driver,
                    f"{OPACITIES}.length && {OPACITIES}.every(opacity => opacity < 0.8)",
                )
            make_move(twin.game, move)
            twin.play(move)
            while not isinstance(choice := next(iter(twin.game.legal_moves()), move), Drop):
                table.shows(twin.game)
                table.choose(twin.game, choice)
                twin.play(choice)
        table.shows(twin.game)
        assert twin.over and twin.pops
        assert table.button("Rematch")

        join_a_room_and_move(driver, tmp_path)


def join_a_room_and_move(driver, folder):
    """This shares the browser of the test above, which takes seconds to start."""
    with PloppHost(folder, "--port=0") as host:
        driver.get(f"{host.url}?lang=en")
        wait_for(driver, "document.querySelector('input')").send_keys("Ada", Keys.ENTER)
        (table := SeleniumTable(driver)).button("Play the bot").click()
        wait_for(driver, "document.querySelector('.plopp .table')")
        table.shows(game := stored_game(folder, 1))
        table.click(game, move := game.legal_moves()[0])
        wait_for(driver, "document.querySelector('.turn-counter').innerText.includes('Turn 2')")
        table.shows(game := stored_game(folder, 1))
        assert game.moves[0] == move
