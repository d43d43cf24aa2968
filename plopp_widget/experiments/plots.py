"""Plots of one game and of many. Each takes an `ax`, or makes one, and returns it."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import StepPatch
from matplotlib.ticker import MaxNLocator

from ..engine.checks import shown
from ..game import Game, as_game, record_of
from ..locales import say
from ..pictures.svg import PALETTE

_INKS = (*PALETTE["players"], *PALETTE["moreBots"], PALETTE["page"]["muted"])
_LONGEST_NAME = 30


def plot_scores(game: Game, ax: Axes | None = None) -> Axes:
    """Each player's score by turn. A dot marks a turn with a pop, and a star one with a chain."""
    game = as_game(game)
    ax = _axes(ax, "turn", "score")
    first = game.steps[0].before if game.steps else record_of(game).state
    handles = []
    for player, ink in zip(range(game.players), _INKS, strict=False):
        finished = first.played // game.players + (player < first.current)  # before the start
        seats = {finished: first.seats[player]}
        seats |= {s.turn: s.after.seats[player] for s in game.steps if s.player == player}
        scores = {turn: sum(seat.score_parts(game.rules)) for turn, seat in seats.items()}
        handles += ax.plot(list(scores), list(scores.values()), color=ink, linewidth=2)
        pops = [pop for pop in game.pops if pop.player == player]
        chains = {pop.turn for pop in pops if pop.link > 1}
        for turns, marker, size in (
            ({pop.turn for pop in pops} - chains, "o", 36),
            (chains, "*", 190),
        ):
            places = sorted(turns), [scores[turn] for turn in sorted(turns)]
            ax.scatter(*places, s=size, marker=marker, color=ink, edgecolors="white", zorder=3)
    labels = [*map(_short, game.names), _word("pop"), _word("chain")]
    handles += [
        Line2D([], [], ls="", marker=m, ms=s, color=_INKS[-1]) for m, s in [("o", 5), ("*", 10)]
    ]
    if game.target is not None:
        handles.append(ax.axhline(game.target, color=_INKS[-1], linestyle="--", linewidth=1))
        labels.append(_word("target"))
    ax.set_xlim(0, game.turns + 0.5)
    ax.set_ylim(0, max(ax.get_ylim()[1], 5))
    ax.yaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True))
    return _with_legend(ax, handles, labels)


def plot_score_distribution(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """How often each bot ends on each score, from a table of `simulate`."""
    groups = _by_bot(frame, "score", "simulate")
    ax = _axes(ax, "final_score", "share_of_games")
    for name, scores in groups.items():
        edges = np.arange(scores.min(), scores.max() + 2) - 0.5
        shares = np.histogram(scores, edges)[0] / len(scores)
        label = _word("with_mean", name=_short(name), mean=_decimal(f"{scores.mean():.1f}"))
        ink = _INKS[len(ax.patches) % len(_INKS)]
        ax.stairs(shares, edges, fill=True, alpha=0.55, color=ink, label=label)
    ax.yaxis.set_major_formatter(_percent)
    outlines = [patch for patch in ax.patches if isinstance(patch, StepPatch)]  # earlier ones too
    highest = max((outline.get_data()[0].max() for outline in outlines), default=1)
    ax.set_ylim(0, highest * (1.1 + 0.11 * len(outlines)))  # with room for the legend
    return _with_legend(ax, outlines, [str(outline.get_label()) for outline in outlines])


def plot_pop_sizes(pops: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """How large each bot's sets are, from a table of `simulate_pops` or `pops_table`."""
    groups = _by_bot(pops, "size", "simulate_pops")
    counts = {name: np.bincount(sizes) for name, sizes in groups.items()}
    return _bars(_axes(ax, "set_size", "share_of_pops"), counts)


def plot_chain_lengths(pops: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """How many sets a drop pops, if it pops any, from the same tables as `plot_pop_sizes`."""
    counts = {}
    for name, links in _by_bot(pops, "link", "simulate_pops").items():
        at_least = np.bincount(links)[1:]  # a chain of n sets has one pop at each link up to n
        counts[name] = np.append(0, at_least - np.append(at_least[1:], 0))
        if counts[name].min() < 0:
            raise ValueError("this plot needs whole chains, but the table lacks early links")
    return _bars(_axes(ax, "chain_length", "share_of_drops"), counts)


def _word(key: str, **values: object) -> str:
    return str(say(f"plots.{key}", None, **values))


def _decimal(number: str) -> str:
    return number.replace(".", _word("decimal_mark"))


def _percent(share: float, _: object) -> str:
    return _word("percent", number=_decimal(f"{100 * share:g}"))


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _by_bot(frame: pd.DataFrame, column: str, source: str) -> dict[str, Any]:
    if not isinstance(frame, pd.DataFrame) or column not in frame:
        raise ValueError(f"this plot needs a table with the column {column!r}, as {source} returns")
    names = [frame[name] for name in ("bot", "name") if name in frame]
    key = names[0] if names else np.full(len(frame), _word("all"))
    groups = frame[column].groupby(key, observed=True, sort=False)
    return {str(name): values.to_numpy() for name, values in groups}


def _bars(ax: Axes, counts: dict[str, Any]) -> Axes:
    handles, width = [], 0.8 / max(len(counts), 1)
    for index, (each, ink) in enumerate(zip(counts.values(), cycle(_INKS))):
        values = np.flatnonzero(each)
        places = values - 0.4 + (index + 0.5) * width
        handles.append(ax.bar(places, each[values] / each.sum(), width, color=ink))
    ax.yaxis.set_major_formatter(_percent)
    return _with_legend(ax, handles, list(map(_short, counts)))


def _axes(ax: Axes | None, across: str, up: str) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=(6.4, 3.4), layout="constrained")[1]
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be a Matplotlib Axes, not {shown(ax)}")
    ax.set(xlabel=_word(across), ylabel=_word(up), axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.3)
    ax.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    return ax


def _with_legend(ax: Axes, handles: Sequence[Any], labels: Sequence[str]) -> Axes:
    """Names stay text: Matplotlib would read "$x$" as mathematics and hide "_x"."""
    if handles:
        legend = ax.legend(handles, ["label"] * len(handles), frameon=False)
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set(text=label, parse_math=False, usetex=False)
    return ax
