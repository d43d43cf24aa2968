"""The built-in bots, and how any bot is asked for a move."""
