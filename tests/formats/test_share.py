"""Share codes: their length, finding them in messages, and damaged ones."""

import pytest
from games import at, played

from plopp_widget import Game


def test_a_share_code_is_short_and_opens_after_a_chat_program_has_reformatted_it():
    game = played(players=2)
    code = game.share_code()
    assert len(code) < 70
    for pasted in (
        f" `{code[:20]}\r\n{code[20:].upper()}`. ",
        f"_{code}_",
        f"Try this Plopp game: {code}",
        f"> {code[:20]}\n> {code[20:]}",
        code.replace("-", "\u2011\u00ad") + "\u200e",
    ):
        assert Game(pasted) == game


def test_a_damaged_share_code_is_refused():
    code = played(players=2).share_code()
    for cut in range(8, len(code)):
        with pytest.raises(ValueError, match="damaged"):
            Game(code[:cut])
    with pytest.raises(ValueError, match="newer Plopp"):
        Game("plopp9-abc")
    with pytest.raises(TypeError, match="holds the whole game"):
        Game(code, seed=3)


@pytest.mark.parametrize(
    "message",
    [
        "{} have fun!",
        "Schau mal: {} – viel Spaß, bis 18:30",
        "my plopp2 idea failed, plopp1-abc too, but {} is good. Or plopp1-aaaa?",
        "https://example.org/plopp/#{}&language=de",
    ],
)
def test_a_code_is_found_in_a_whole_message(message):
    for game in played(players=2), played(moves=0), at("RR..W"):
        assert Game(message.format(game.share_code())) == game
