import io
import re

import pandas as pd
import pytest
from games import played
from matplotlib.figure import Figure

from plopp_widget import (
    Game,
    PloppWidget,
    Position,
    plot_chain_lengths,
    plot_pop_sizes,
    plot_score_distribution,
    plot_scores,
    set_language,
)

# Matplotlib would read the first as broken mathematics, and hide the second.
NAMES = ["$x^$", "_<img src=x onerror=alert(1)>"]


def drawn(plot, data):
    """Plot on new axes and render them, so that errors in the labels are raised."""
    ax = Figure().subplots()
    assert plot(data, ax=ax) is ax
    ax.figure.savefig(io.BytesIO())
    return ax


def test_scores_are_drawn_by_turn_with_pops_and_chains_marked():
    game = played(2, names=NAMES)
    ax = drawn(plot_scores, game)
    assert [line.get_xydata()[-1].tolist() for line in ax.lines] == [[15, s] for s in game.scores]
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [*NAMES, "pop", "chain"]
    dots, stars = ({x for x, _ in marks.get_offsets()} for marks in ax.collections[:2])
    assert dots | stars == {pop.turn for pop in game.pops if pop.player == 0}
    assert stars == {pop.turn for pop in game.pops if pop.player == 0 and pop.link == 2} != set()


def test_a_new_game_can_be_plotted():
    assert drawn(plot_scores, Game(solo="easy")).lines[-1].get_ydata() == [60, 60]


@pytest.mark.parametrize(
    ("plot", "shares"), [(plot_pop_sizes, [0.6, 0.4]), (plot_chain_lengths, [2 / 3, 1 / 3])]
)
def test_bars_show_shares(plot, shares):
    pops = pd.DataFrame({"bot": NAMES[0], "size": [3, 3, 3, 5, 5], "link": [1, 1, 2, 3, 1]})
    assert [bar.get_height() for bar in drawn(plot, pops).patches] == pytest.approx(shares)
    assert not drawn(plot, pops[:0]).patches


def test_a_distribution_has_a_histogram_for_each_bot():
    frame = pd.DataFrame({"bot": NAMES * 2, "score": [1, 5, 3, 5]})
    histograms = drawn(plot_score_distribution, frame).patches
    assert [histogram.get_data().values.tolist() for histogram in histograms] == [
        [0.5, 0, 0.5],
        [1],
    ]
    with pytest.raises(ValueError, match="as simulate_pops returns"):
        plot_pop_sizes(frame)


def test_the_percent_labels_match_their_ticks():
    ax = drawn(plot_score_distribution, pd.DataFrame({"score": range(30)}))
    labels = [float(label.get_text().strip("%")) for label in ax.get_yticklabels()]
    assert labels == pytest.approx(100 * ax.get_yticks())


def test_two_distributions_share_an_axes():
    ax = drawn(plot_score_distribution, pd.DataFrame({"bot": "a", "score": [1]}))
    plot_score_distribution(pd.DataFrame({"bot": "b" * 100, "score": [2]}), ax)
    legend = [text.get_text() for text in ax.get_legend().get_texts()]
    assert legend == ["a (mean 1.0)", f"{'b' * 29}… (mean 2.0)"]
    assert len({histogram.get_facecolor() for histogram in ax.patches}) == 2


def test_a_table_without_the_first_links_of_its_chains_is_refused():
    with pytest.raises(ValueError, match="whole chains"):
        plot_chain_lengths(pd.DataFrame({"link": [2, 3]}))


def test_a_widget_is_accepted_in_place_of_its_game():
    game = played(2)
    assert drawn(plot_scores, PloppWidget(game)).lines[0].get_ydata()[-1] == game.scores[0]


def test_a_game_from_a_position_is_drawn_from_its_turn_on():
    game = Game(start=Position(points=[30, 20], turn=6, current=1))
    lines = drawn(plot_scores, game).lines
    assert [line.get_xydata().tolist() for line in lines] == [[[6, 30]], [[5, 20]]]


def test_the_labels_follow_the_language():
    set_language("de")
    try:
        ax = drawn(plot_score_distribution, pd.DataFrame({"score": [1, 2]}))
    finally:
        set_language("en")
    assert ax.get_xlabel() == "Punkte am Ende"
    assert ax.get_legend().get_texts()[0].get_text() == "alle (Mittelwert 1,5)"


TABLE_PLOTS = pytest.mark.parametrize(
    "plot", [plot_score_distribution, plot_pop_sizes, plot_chain_lengths]
)
CSV = "bot,score,size,link\na,70,3,1\na,72,4,2\nb,75,3,1\n"


def pixels(plot, text, **options):
    image = io.BytesIO()
    drawn(plot, pd.read_csv(io.StringIO(text), **options)).figure.savefig(image, format="raw")
    return image.getvalue()


@TABLE_PLOTS
@pytest.mark.parametrize(("separator", "word"), [(";", "semicolons"), ("\t", "tabs")])
def test_a_wrong_separator_is_named_with_its_cure(plot, separator, word):
    text = CSV.replace(",", separator)
    with pytest.raises(ValueError, match=f"{word}.*{re.escape(f'sep={separator!r}')}"):
        pixels(plot, text)
    assert pixels(plot, text, sep=separator) == pixels(plot, CSV)


@TABLE_PLOTS
def test_empty_rows_and_numbers_as_text_do_not_change_a_plot(plot):
    assert pixels(plot, CSV + ",,,\n") == pixels(plot, CSV, dtype=str) == pixels(plot, CSV)


@TABLE_PLOTS
def test_a_title_row_or_a_word_among_the_numbers_is_named(plot):
    with pytest.raises(ValueError, match=r"but this one has \['Class 9b', 'Unnamed: 1'"):
        pixels(plot, "Class 9b,,,\n" + CSV)
    with pytest.raises(ValueError, match=r"needs numbers in the column .*total"):
        pixels(plot, CSV + "c,total,total,total\n")


def test_rows_without_a_bot_are_not_lost():
    pops = pd.read_csv(io.StringIO("bot,size\na,3\nNone,4\n"))  # pandas reads None as missing
    assert len(drawn(plot_pop_sizes, pops).patches) == 2
