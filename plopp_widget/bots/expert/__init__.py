"""The expert: its judgement, its search and its training."""
