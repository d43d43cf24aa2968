"""The experts that `compare_rules` trains, kept on disk so that each is trained only once."""

import hashlib
from contextlib import suppress
from dataclasses import astuple

from ..bots.expert.player import Expert, load_expert
from ..bots.expert.training import train_weights
from ..fast.checksum import source_checksum
from ..formats.files import cache_path
from ..game import Game
from ..progress import Update


def cached_expert(model: Game, seed: int, games: int, n_jobs: int | None, update: Update) -> Expert:
    """What `train_expert` gives, from the cache if it is there. An interrupt is raised."""
    key = repr((source_checksum(), astuple(model.rules), model.advanced, seed, games))
    path = cache_path("experts") / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.expert"
    with suppress(OSError, ValueError):  # it is missing or damaged
        return load_expert(path)
    weights = train_weights(model, seed, games, n_jobs, update)
    if weights.games < games:
        raise KeyboardInterrupt
    expert = Expert(weights, effort=0)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        expert.save(path)
    return expert
