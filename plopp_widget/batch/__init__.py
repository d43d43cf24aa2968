"""`GameBatch`: many games at once, on bitboards or in the plain engine. Start at `game_batch`."""
