"""The rules, in plain Python. Read `runway.py` first, then `turn.py`, then `game.py`."""
