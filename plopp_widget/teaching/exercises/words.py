"""Where the lessons' exercises keep their words: in `exercise.NAME` of the locales."""

from collections.abc import Callable
from typing import Any

from ...locales import say

STAGES = 3


def words_of(exercise: str) -> Callable[..., str]:
    def words(key: str, **values: Any) -> str:
        return say(f"exercise.{exercise}.{key}", **values)

    return words


def hints(exercise: str) -> list[str]:
    return [words_of(exercise)(f"hint_{stage}") for stage in range(1, STAGES + 1)]
