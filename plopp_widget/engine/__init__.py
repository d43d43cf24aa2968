"""The rules of the game, as immutable values and pure functions. They need no other library.

To learn how it works, read `runway` (gravity and the flood fill), then `turn` (what one move
does), then `record` (a whole game).
"""
