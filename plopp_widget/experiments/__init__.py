"""Many games between bots: simulations, leagues, intervals and plots."""
