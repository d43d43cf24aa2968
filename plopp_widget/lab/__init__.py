"""Tools for studying the game: experiments, the coach, puzzles, counting and plots."""
