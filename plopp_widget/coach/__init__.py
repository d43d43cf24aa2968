"""The coach: it ranks moves, reviews games and explains why one move is better than another."""
