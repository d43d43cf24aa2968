"""Play a league's games in worker processes, so that a bot that crashes or hangs stops no other.

- `packed_bots` turns bots into data that can be sent to a worker, and loads them there.
- `handed_bots` chooses each student's bot among the files that a class has handed in.
- `notebook_code` finds the code that such a bot needs, and `scripts` runs it in a worker.
- `scheduler` hands the games to the workers, and retires bots that keep failing.
- `worker_process` starts one worker, times its bots, and stops it.
- `worker` is the program that runs in a worker.
- `protocol` defines what the league and its workers send each other.

The pools of `multiprocessing` and pebble do not fit here. They give a whole task one time limit,
but a league limits each move, pauses the clock for imports, and must know the moves that led to a
crash. Unless they fork, they also need a `__main__` guard in the user's script.
"""
