"""Reinforcement learning. Importing this registers `Plopp-v0`, if Gymnasium is installed."""

from importlib.util import find_spec

from .observations import encode
from .policies import policy_bot

__all__ = ["encode", "policy_bot"]

if find_spec("gymnasium"):
    import gymnasium

    # With no wrapper round it, the environment's own `action_masks`, `moves` and `parts` are in
    # reach. It checks the order of calls itself.
    gymnasium.register(
        "Plopp-v0",
        entry_point=f"{__name__}.gym:PloppGymEnv",
        vector_entry_point=f"{__name__}.gym:PloppVectorEnv",
        order_enforce=False,
        disable_env_checker=True,
    )
