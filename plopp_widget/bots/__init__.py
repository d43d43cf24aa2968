"""Players that the computer plays. A bot is a function `(game, rng) -> move`."""
