"""Games in other processes, so that a bot that crashes or hangs takes nothing else with it.

`entrants` packs the bots, `worker` is the program that plays, `processes` starts, times and stops
it, and `schedule` hands out the games. `protocol` is what passes between them.
"""
