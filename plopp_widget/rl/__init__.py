"""Reinforcement learning. Importing this registers `Plopp-v0`, if Gymnasium is installed."""

from importlib.util import find_spec

from ..batch.encoding import encode
from ..batch.policy_bot import policy_bot

__all__ = ["encode", "policy_bot"]

if find_spec("gymnasium"):
    import gymnasium

    # Gymnasium's default wrappers would hide `action_masks`, `moves` and `parts`, so they are
    # turned off. The environment checks the order of calls itself.
    gymnasium.register(
        "Plopp-v0",
        entry_point=f"{__name__}.gym:PloppGymEnv",
        vector_entry_point=f"{__name__}.gym:PloppVectorEnv",
        order_enforce=False,
        disable_env_checker=True,
    )
