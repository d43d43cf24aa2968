"""The rules on bitboards, which Numba can compile. Only `batch` and `bots` use them.

Read `bitboard`, `mover`, `turn` and `games` in this order: each builds on the one before.
"""
