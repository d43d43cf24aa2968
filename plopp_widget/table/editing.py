"""The requests of the position editor."""
