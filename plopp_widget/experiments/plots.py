"""Matplotlib plots of one game, and of the tables that simulations and studies return."""

import textwrap
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import StepPatch
from matplotlib.ticker import MaxNLocator

from ..engine.checks import shown
from ..formats.spreadsheet import as_text, check_separator
from ..game import Game, as_game, record_of
from ..locales import decimal, say
from ..pictures.svg import PALETTE
from .measures import FAILED, MEASURES
from .stand_ins import shortened

_GREY = PALETTE["page"]["muted"]
_COLORS = (*PALETTE["players"], *PALETTE["moreBots"], _GREY)
_MAX_NAME_LENGTH = 30


def plot_scores(game: Game, ax: Axes | None = None) -> Axes:
    """Plot each player's score by turn.

    A dot marks a turn with a pop, and a star marks a turn with a chain. In a solo game, a dashed
    line shows the target score.

    Args:
        game: A game, finished or not, or a table that shows one.
        ax: The Matplotlib ``Axes`` to draw on. The default is a new figure.

    Returns:
        The ``Axes``.

    Raises:
        TypeError: If ``game`` is not a game, or ``ax`` is not an ``Axes``.

    Example:
        >>> game = Game(seed=7).after(Drop(0, 0, 0))
        >>> plot_scores(game).get_ylabel()
        'Score'
    """
    game = as_game(game)
    ax = _prepare_axes(ax, "turn", "score")
    first = game.steps[0].before if game.steps else record_of(game).state
    handles = []
    for player, color in zip(range(game.players), _COLORS, strict=False):
        # A game that starts from a position may begin in a later turn.
        turns_before_start = first.played // game.players + (player < first.current)
        seats = {turns_before_start: first.seats[player]}
        seats |= {s.turn: s.after.seats[player] for s in game.steps if s.player == player}
        scores = {turn: sum(seat.score_parts(game.rules)) for turn, seat in seats.items()}
        handles += ax.plot(list(scores), list(scores.values()), color=color, linewidth=2)
        pops = [pop for pop in game.pops if pop.player == player]
        chains = {pop.turn for pop in pops if pop.link > 1}
        for turns, marker, size in (
            ({pop.turn for pop in pops} - chains, "o", 36),
            (chains, "*", 190),
        ):
            places = sorted(turns), [scores[turn] for turn in sorted(turns)]
            ax.scatter(*places, s=size, marker=marker, color=color, edgecolors="white", zorder=3)
    labels = [*map(_shorten, game.names), _label("pop"), _label("chain")]
    handles += [
        Line2D([], [], ls="", marker=m, ms=s, color=_GREY) for m, s in [("o", 5), ("*", 10)]
    ]
    if game.target is not None:
        handles.append(ax.axhline(game.target, color=_GREY, linestyle="--", linewidth=1))
        labels.append(_label("target"))
    ax.set_xlim(0, game.turns + 0.5)
    ax.set_ylim(0, max(ax.get_ylim()[1], 5))
    ax.yaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True))
    return _add_legend(ax, handles, labels)


def plot_score_distribution(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot a histogram of each bot's final scores, with its mean in the legend.

    Args:
        frame: A table from ``simulate``. It needs the column ``score``, and is grouped by the
            column ``bot`` or ``name`` if it has one. Rows without a score are left out.
        ax: The Matplotlib ``Axes`` to draw on. The default is a new figure.
            Pass the result of an earlier call to add to that plot.

    Returns:
        The ``Axes``.

    Raises:
        ValueError: If ``frame`` has no column ``score`` with numbers, as when a CSV file was read
            with the wrong separator.

    Example:
        >>> ax = plot_score_distribution(simulate("random", 5, progress=False))
        >>> ax.get_legend().get_texts()[0].get_text()
        'random (mean ...)'
    """
    groups = _column_by_bot(frame, "score", "simulate")
    ax = _prepare_axes(ax, "final_score", "share_of_games")
    for name, scores in groups.items():
        edges = np.arange(scores.min(), scores.max() + 2) - 0.5
        shares = np.histogram(scores, edges)[0] / len(scores)
        label = _label("with_mean", name=_shorten(name), mean=decimal(scores.mean()))
        color = _COLORS[len(ax.patches) % len(_COLORS)]
        ax.stairs(shares, edges, fill=True, alpha=0.55, color=color, label=label)
    ax.yaxis.set_major_formatter(_percent)
    # These include the histograms of earlier calls with the same `ax`.
    histograms = [patch for patch in ax.patches if isinstance(patch, StepPatch)]
    highest = max((each.get_data()[0].max() for each in histograms), default=1)
    ax.set_ylim(0, highest * (1.1 + 0.11 * len(histograms)))  # leave room for the legend
    return _add_legend(ax, histograms, [str(histogram.get_label()) for histogram in histograms])


def plot_pop_sizes(pops: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot which share of each bot's pops has 3 marbles, 4 marbles and so on.

    Args:
        pops: A table from ``simulate_pops`` or ``PloppWidget.pops_table``. It needs the column
            ``size``, and is grouped by the column ``bot`` or ``name`` if it has one. Empty rows are
            left out.
        ax: The Matplotlib ``Axes`` to draw on. The default is a new figure.

    Returns:
        The ``Axes``.

    Raises:
        ValueError: If ``pops`` has no column ``size`` with numbers, as when a CSV file was read
            with the wrong separator.

    Example:
        >>> plot_pop_sizes(simulate_pops("greedy", 2, progress=False)).get_xlabel()
        'Marbles in the set'
    """
    groups = _column_by_bot(pops, "size", "simulate_pops")
    counts = {name: np.bincount(sizes.astype(int)) for name, sizes in groups.items()}
    return _draw_bars(_prepare_axes(ax, "set_size", "share_of_pops"), counts)


def plot_chain_lengths(pops: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot which share of each bot's drops pops 1 set, 2 sets and so on, among those that pop.

    Args:
        pops: A table from ``simulate_pops`` or ``PloppWidget.pops_table``. It needs the column
            ``link``, and is grouped as in ``plot_pop_sizes``. It must hold whole chains, so filter
            it by game or player, and not by single pops.
        ax: The Matplotlib ``Axes`` to draw on. The default is a new figure.

    Returns:
        The ``Axes``.

    Raises:
        ValueError: If ``pops`` has no column ``link`` with numbers, or holds more later links of
            chains than earlier ones.

    Example:
        >>> plot_chain_lengths(simulate_pops("greedy", 2, progress=False)).get_xlabel()
        'Sets popped by one drop'
    """
    counts = {}
    for name, links in _column_by_bot(pops, "link", "simulate_pops").items():
        # Each chain of n or more sets has exactly one pop whose link is n.
        at_least = np.bincount(links.astype(int))[1:]
        counts[name] = np.append(0, at_least - np.append(at_least[1:], 0))
        if counts[name].min() < 0:
            raise ValueError(say("plots.broken_chains"))
    return _draw_bars(_prepare_axes(ax, "chain_length", "share_of_drops"), counts)


def plot_rule_comparison(
    frame: pd.DataFrame, figure: Figure | SubFigure | None = None
) -> list[Axes]:
    """Plot each measure of `compare_rules` in a panel, with a dot for each rule set.

    A dashed line marks the value of the rule set that the others were compared with. The bar
    through a dot is the 95 % interval of the change from that line. The dot is hollow if the bar
    reaches the line, since the change may then be chance.

    Args:
        frame: A table from ``compare_rules``, some of its rows, or several such tables joined. A
            measure that has no values, as ``first_lead`` for one player, gets no panel.
        figure: The empty Matplotlib ``Figure`` or ``SubFigure`` to draw on. The default is a new
            figure.

    Returns:
        A list with the ``Axes`` of each panel.

    Raises:
        ValueError: If ``frame`` has no rows or lacks a column, as when a CSV file was read with
            the wrong separator.
        TypeError: If ``figure`` is not a figure.

    Example:
        >>> both = {"standard": Rules(), "tall": Rules(height=5)}
        >>> panels = plot_rule_comparison(compare_rules(both, deals=10, training_games=2))
        >>> panels[0].get_title()
        'Score'
    """
    ends = "", "_change", "_change_low", "_change_high"
    for column in ("rules", "bot", *(measure + end for measure in MEASURES for end in ends)):
        _check_column(frame, column, "compare_rules")
    frame = frame[frame["score"].notna()]  # a spreadsheet may have added empty rows
    if frame.empty:
        raise ValueError(say("plots.no_rows"))
    panels = {
        measure: [_numbers(frame, measure + end).to_numpy(float) for end in ends]
        for measure in MEASURES
        if frame[measure].notna().any()
    }
    if figure is None:
        from matplotlib import pyplot

        figure = pyplot.figure(figsize=(9, 2 + 0.7 * len(frame)), layout="constrained")
    elif not isinstance(figure, Figure | SubFigure):
        raise TypeError(say("plots.not_a_figure", value=shown(figure)))
    labels = [
        _wrapped(str(name)) + (f"\n{_label('failed')}" if bot == FAILED else "")
        for name, bot in zip(frame["rules"], frame["bot"], strict=True)
    ]
    axes = []
    for index, (measure, numbers) in enumerate(panels.items()):
        axes.append(ax := figure.add_subplot(2, 3, index + 1))
        _draw_changes(ax, *numbers)
        ax.set_title(_label(f"measures.{measure}"), fontsize="medium")
        ax.set_yticks(range(len(frame)), labels, parse_math=False, usetex=False)
        ax.tick_params(left=False, labelleft=index % 3 == 0)
        ax.xaxis.set_major_formatter(_percent if measure == "luck" else _plain_number)
    figure.supxlabel(_label("change_bars"), fontsize="small", color=_GREY)
    return axes


def _wrapped(name: str) -> str:
    """A rule set's name in up to three lines, without the apostrophe that a table puts in front."""
    name = name[1:] if as_text(name[1:]) == name else name
    return textwrap.fill(" ".join(name.split()), _MAX_NAME_LENGTH, max_lines=3, placeholder="…")


def _draw_changes(ax: Axes, value: Any, change: Any, low: Any, high: Any) -> None:
    """Draw a row for each value, with the interval of its change placed around it."""
    rows, baseline = np.arange(len(value)), value - change
    # Each row has its own piece of the line, since the rows may come from several studies.
    ax.vlines(baseline, rows - 0.5, rows + 0.5, color=_GREY, linestyle="--", linewidth=1)
    ax.hlines(rows, baseline + low, baseline + high, color=_COLORS[0], linewidth=2)
    fills = np.where((low > 0) | (high < 0), _COLORS[0], "white").tolist()
    ax.scatter(value, rows, s=30, facecolors=fills, edgecolors=_COLORS[0], zorder=3)
    ax.set(ylim=(len(rows) - 0.5, -0.5), xmargin=0.1, axisbelow=True)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.grid(axis="y", alpha=0.3)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))


def _label(key: str, **values: object) -> str:
    return str(say(f"plots.{key}", None, **values))


def _plain_number(number: float, _: object) -> str:
    """A tick's label. Rounding removes floating-point noise, and adding 0 turns −0 into 0."""
    return decimal(round(number, 9) + 0, "g").replace("-", "−")


def _percent(share: float, _: object) -> str:
    return _label("percent", number=decimal(100 * share, "g"))


def _shorten(name: str) -> str:
    return shortened(name, _MAX_NAME_LENGTH, "…")


def _check_column(frame: pd.DataFrame, column: str, source: str) -> None:
    """Raise unless `frame` is a table with this column. `source` is a function that makes one."""
    needs = {"column": repr(column), "source": source}
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(say("plots.not_a_table", None, value=shown(frame), **needs))
    if column not in frame:
        check_separator([*frame.columns, *frame.index.names], column)
        raise ValueError(
            say("plots.other_columns", None, value=shown(list(frame.columns)), **needs)
        )


def _numbers(frame: pd.DataFrame, column: str) -> "pd.Series[Any]":
    try:
        return pd.to_numeric(frame[column])
    except (TypeError, ValueError) as error:
        raise ValueError(say("plots.not_numbers", column=repr(column), error=error)) from None


def _column_by_bot(frame: pd.DataFrame, column: str, source: str) -> dict[str, Any]:
    """Return a column's numbers for each bot."""
    _check_column(frame, column, source)
    frame = frame[frame[column].notna()]  # a spreadsheet may have added empty rows
    numbers = _numbers(frame, column)
    names = [frame[name] for name in ("bot", "name") if name in frame]
    key = names[0] if names else np.full(len(frame), _label("all"))
    groups = numbers.groupby(key, observed=True, sort=False, dropna=False)
    return {str(name): values.to_numpy(float) for name, values in groups}


def _draw_bars(ax: Axes, counts: dict[str, Any]) -> Axes:
    """Draw a bar for each bot and value. `counts[bot][value]` is how often that value occurs."""
    handles, width = [], 0.8 / max(len(counts), 1)
    for index, (each, color) in enumerate(zip(counts.values(), cycle(_COLORS))):
        values = np.flatnonzero(each)
        places = values - 0.4 + (index + 0.5) * width
        handles.append(ax.bar(places, each[values] / each.sum(), width, color=color))
    ax.yaxis.set_major_formatter(_percent)
    return _add_legend(ax, handles, list(map(_shorten, counts)))


def _prepare_axes(ax: Axes | None, x_key: str, y_key: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(6.4, 3.4), layout="constrained")[1]
    elif not isinstance(ax, Axes):
        raise TypeError(say("plots.not_axes", value=shown(ax)))
    ax.set(xlabel=_label(x_key), ylabel=_label(y_key), axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.3)
    ax.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    return ax


def _add_legend(ax: Axes, handles: Sequence[Any], labels: Sequence[str]) -> Axes:
    """Show the labels literally. Matplotlib would read "$x$" as mathematics, and hide "_x"."""
    if handles:
        legend = ax.legend(handles, ["label"] * len(handles), frameon=False)
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set(text=label, parse_math=False, usetex=False)
    return ax
