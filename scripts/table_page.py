"""Play at a table in a browser as a person would: by mouse, by touch or by keyboard."""

from playwright.sync_api import expect

from plopp_widget import Color, Drop, Pop, Redeem, Take

_SHOWN = """root => {
    const texts = (selector) => [...root.querySelectorAll(selector)].map(node => node.textContent);
    const seats = [...root.querySelectorAll('.field[data-seat]')]
        .sort((a, b) => a.dataset.seat - b.dataset.seat);
    return {
        marbles: seats.map(field => Object.fromEntries([...field.querySelectorAll('[data-cell]')]
            .map(({dataset}) => [dataset.cell, dataset.letter]))),
        scores: seats.flatMap(({dataset}) => texts(`.plate[data-seat="${dataset.seat}"] .score`)),
        points: texts('.points .point'),
    };
}"""


class TablePage:
    """Finds the parts of a table in a Playwright page, and makes moves on it."""

    def __init__(self, page, index=0):
        self.page, self.root = page, page.locator(".plopp").nth(index)
        self.root.wait_for()
        self.prompt, self.problem = self.find(".prompt > .words"), self.find(".problem.failed")
        self.lost, self.busy = self.find(".problem.lost"), self.find(".calm")

    def find(self, selector):
        return self.root.locator(selector)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def fill_screen(self):
        """Press the button that gives the table the whole screen."""
        self.find(".tools .fullScreen").click()
        self.find(".tools .leaveFullScreen").wait_for()

    def wait_for(self, moves):
        """Wait until the page shows this many moves and is ready for the next."""
        expect(self.find(".table")).to_have_attribute("data-moves", str(moves))

    def shows(self, game, point_board=True):
        """Assert that the page shows `game`. A puzzle shows no `point_board` and no scores."""
        self.wait_for(len(game.moves))
        shown = self.root.evaluate(_SHOWN)
        assert shown["marbles"] == [_marbles(runway) for runway in game.runways]
        scores = [str(score) for score in game.scores]
        # At the end of a game, the results take the place of the point board.
        points = [] if game.over else [str(value) for row in game.board for value in row]
        assert (shown["scores"], shown["points"]) == ((scores, points) if point_board else ([], []))

    def lane(self, game, move):
        """Return the column to point at for a move. The page centres a card over the pointer."""
        width = game.cards[move.card].turned(move.rotation).width if isinstance(move, Drop) else 1
        return self.find(".columns button").nth(move.column + (width - 1) // 2)

    def targets(self, game, move):
        """Return the elements to click for a move, in order."""
        match move:
            case Drop(card, rotation, _):
                picks = self.find(".card").nth(card), self.find(".turn").nth(rotation // 90)
                return [*picks, self.lane(game, move)]
            case Redeem(color, _):
                return [
                    self.find(".token").nth(_token_colors(game).index(color)),
                    self.lane(game, move),
                ]
            case Pop():
                return [self.find(".sets button").nth(game.legal_moves().index(move))]
            case Take():
                return [self.find("button.point").nth(game.legal_moves().index(move))]
        return [self.find(".tip")]

    def click(self, game, move):
        for target in self.targets(game, move):
            target.click()

    def tap(self, game, move):
        targets = self.targets(game, move)
        if isinstance(move, Drop | Redeem):
            targets.append(targets[-1])  # The first tap on a column aims, and the second drops.
        for target in targets:
            target.tap()

    def drag(self, game, move):
        """Drag the card or token, and turn a card on the way with the right mouse button."""
        if not isinstance(move, Drop | Redeem):
            return self.click(game, move)
        mouse, (pick, *_, lane) = self.page.mouse, self.targets(game, move)
        x, y = middle_of(pick)
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 10, y)
        for _ in range(self.turns_to(move.rotation) if isinstance(move, Drop) else 0):
            mouse.down(button="right")
            mouse.up(button="right")
        mouse.move(*middle_of(lane))
        return mouse.up()

    def type(self, game, move):
        keys = []
        if isinstance(move, Drop):
            keys = [str(move.card + 1), *"r" * self.turns_to(move.rotation)]
        elif isinstance(move, Redeem):
            keys = ["t"] * (_token_colors(game).index(move.color) + 1)
        if isinstance(move, Drop | Redeem):
            keys += ["ArrowLeft"] * game.rules.width + ["ArrowRight"] * move.column
        elif isinstance(move, Pop | Take):
            keys = ["ArrowRight"] * game.legal_moves().index(move)
        for key in [*keys, "Enter"]:
            self.page.keyboard.press(key)

    def turns_to(self, rotation):
        """Return how many quarter turns bring the selected card to `rotation`."""
        now = self.find('.turn[aria-pressed="true"]').get_attribute("aria-label").split("°")[0]
        return (rotation - int(now)) // 90 % 4


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _marbles(runway):
    return {
        f"{row},{column}": letter
        for row, letters in enumerate(runway.rows)
        for column, letter in enumerate(letters)
        if letter != "."
    }


def _token_colors(game):
    return [color for color in Color if color in game.tokens[game.current]]
