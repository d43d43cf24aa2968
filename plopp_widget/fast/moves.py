"""A move as one integer: its kind, and below that six bits for a cell.

| Kind              | Move                        | Cell                           |
|-------------------|-----------------------------|--------------------------------|
| 0 to 19           | 4 × slot + quarter turns    | the lowest of its left column  |
| `REDEEM` + colour | a token                     | the lowest of its column       |
| `TIP`             | tipping a jammed runway     |                                |
| `POP` + colour    | one of several sets         | the set's first, or any of it  |
| `TAKE` + colour   | a chain's extra point card  |                                |
"""

from functools import lru_cache

from ..engine.colors import COLORS
from ..engine.moves import Drop, Move, Pop, Redeem, Take, Tip
from ..engine.rules import MAX_FACE_UP
from .bitboard import MAX_BITS, Grid
from .compiler import bit_count, jit_inline

REDEEM = 4 * MAX_FACE_UP
TIP, POP, TAKE = REDEEM + 4, REDEEM + 5, REDEEM + 9
NO_MOVE = -1
MAX_MOVES = (TIP + 1) * (MAX_BITS // 2)  # no position has more legal moves


@jit_inline
def move_of(kind: int, cell: int) -> int:
    """`cell` is a mask with one bit set, or 0 for a move that needs no cell."""
    return kind << 6 | bit_count(max(cell - 1, 0))


@jit_inline
def kind_of(move: int) -> int:
    return move >> 6


@jit_inline
def cell_of(move: int) -> int:
    return 1 << (move & 63)


def pack_move(move: Move, grid: Grid) -> int:
    match move:
        case Drop(slot, rotation, column):
            return (4 * slot + rotation // 90) << 6 | column * grid.stride
        case Redeem(color, column):
            return (REDEEM + COLORS.index(color)) << 6 | column * grid.stride
        case Pop(color, (row, column)):
            return (POP + COLORS.index(color)) << 6 | column * grid.stride + grid.height - 1 - row
        case Take(color):
            return (TAKE + COLORS.index(color)) << 6
    return TIP << 6


@lru_cache(maxsize=4096)
def unpack_move(move: int, grid: Grid) -> Move:
    kind, bit = divmod(int(move), 64)
    column, above_floor = divmod(bit, grid.stride)
    if kind < REDEEM:
        return Drop(kind // 4, kind % 4 * 90, column)
    if kind < TIP:
        return Redeem(COLORS[kind - REDEEM], column)
    if kind == TIP:
        return Tip()
    if kind < TAKE:
        return Pop(COLORS[kind - POP], (grid.height - 1 - above_floor, column))
    return Take(COLORS[kind - TAKE])
