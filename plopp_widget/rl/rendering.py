"""An observation as text or as pixels, for the environments' `render`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batch.encoding import KINDS, Layout, Observation
from ..engine.checks import one_of
from ..engine.colors import GAP
from ..pictures.svg import PALETTE

MODES = ["ansi", "human", "rgb_array"]
_PIXELS = 24  # for a marble

Frame = str | NDArray[np.uint8] | None


def checked_mode(mode: str | None) -> str | None:
    return mode and one_of("render_mode", mode, MODES)


def render(observation: Observation, layout: Layout, mode: str | None) -> Frame:
    """The runways side by side, in the order of the seats. "human" prints the text."""
    seen = {name: observation[place].astype(int) for name, place in layout.parts.items()}
    runways = [_rows(runway) for runway in np.roll(seen["runways"], seen["seat"], axis=0)]
    rows = list(zip(*runways, strict=True))
    if mode == "rgb_array":
        return np.vstack([np.hstack([_tile(letter) for letter in "|".join(row)]) for row in rows])
    scores = tuple(np.roll(seen["scores"], seen["seat"]).tolist())
    played = layout.turns * len(scores) - seen["turns_left"]
    turn, cards = min(played // len(scores) + 1, layout.turns), "  ".join(map(_card, seen["cards"]))
    text = "\n".join([f"Turn {turn}, scores {scores}, cards {cards}", *map("   ".join, rows)])
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None


def _rows(one_hot: NDArray[Any]) -> list[str]:
    return ["".join(KINDS[cell.argmax()] if cell.any() else GAP for cell in row) for row in one_hot]


def _card(one_hot: NDArray[Any]) -> str:
    rows, columns, _ = one_hot.nonzero()
    return "/".join(_rows(one_hot[: rows.max() + 1, : columns.max() + 1])) if len(rows) else "-"


def _tile(letter: str) -> NDArray[np.uint8]:
    ground = PALETTE["page"]["paper"] if letter == "|" else PALETTE["runway"]["frame"]
    fill = PALETTE["marbles"].get(letter, {"fill": ground})["fill"]
    inks = [np.frombuffer(bytes.fromhex(color[1:]), np.uint8) for color in (fill, ground)]
    disc = np.hypot(*(np.indices((_PIXELS, _PIXELS)) - _PIXELS / 2 + 0.5)) < 0.45 * _PIXELS
    return np.where(disc[..., None], *inks)
