"""Plays a table in a browser as a person would: by mouse, by touch or by keyboard."""

from playwright.sync_api import expect

from plopp_widget import Color, Drop, Pop, Redeem, Take

_ROWS = """runway => [...runway.querySelectorAll('.marble')].map(
    marble => marble.getAttribute('style')?.match(/--(.)/)[1] ?? '.').join('')"""


class TablePage:
    def __init__(self, page, index=0):
        self.page, self.root = page, page.locator(".plopp").nth(index)
        self.root.wait_for()
        self.prompt, self.problem = self.find(".prompt > .grow"), self.find(".problem")

    def find(self, selector):
        return self.root.locator(selector)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def wait_for(self, moves):
        """Until the page has heard of this many moves, and shows them."""
        expect(self.find(".table")).to_have_attribute("data-moves", str(moves))

    def shows(self, game, point_board=True):
        self.wait_for(len(game.moves))
        runways = [each.evaluate(_ROWS) for each in self.find(".seat .runway").all()]
        assert runways == ["".join(runway.rows) for runway in game.runways]
        assert self.find(".score").all_inner_texts() == list(map(str, game.scores))
        values = [str(value) for row in game.board for value in row]
        assert self.find(".points .point").all_inner_texts() == values * point_board

    def lane(self, game, move):
        """The column to point at: marbles in hand hang with their middle over the pointer."""
        width = game.cards[move.card].turned(move.rotation).width if isinstance(move, Drop) else 1
        return self.find(".columns button").nth(move.column + (width - 1) // 2)

    def targets(self, game, move):
        """What to click, in order."""
        match move:
            case Drop(card, rotation, _):
                picks = self.find(".card").nth(card), self.find(".turn").nth(rotation // 90)
                return [*picks, self.lane(game, move)]
            case Redeem(color, _):
                return [self.find(".token").nth(_held(game).index(color)), self.lane(game, move)]
            case Pop():
                return [self.find(".sets button").nth(game.legal_moves().index(move))]
            case Take():
                return [self.find("button.point").nth(game.legal_moves().index(move))]
        return [self.find(".prompt .main")]

    def click(self, game, move):
        for target in self.targets(game, move):
            target.click()

    def tap(self, game, move):
        targets = self.targets(game, move)
        for target in targets + targets[-1:] * isinstance(move, Drop | Redeem):
            target.tap()

    def type(self, game, move):
        keys = []
        if isinstance(move, Drop):
            turned = self.find('.turn[aria-pressed="true"]').get_attribute("aria-label")
            keys = [
                str(move.card + 1),
                *"r" * ((move.rotation - int(turned.split("°")[0])) // 90 % 4),
            ]
        elif isinstance(move, Redeem):
            keys = ["t"] * (_held(game).index(move.color) + 1)
        if isinstance(move, Drop | Redeem):
            keys += ["ArrowLeft"] * game.rules.width + ["ArrowRight"] * move.column
        elif isinstance(move, Pop | Take):
            keys = ["ArrowRight"] * game.legal_moves().index(move)
        for key in [*keys, "Enter"]:
            self.page.keyboard.press(key)


def _held(game):
    return [color for color in Color if color in game.tokens[game.current]]
