"""Count how many exercises of the running lesson are done.

Exercises are known by name, because running a notebook's first cell again makes new objects.
"""

from dataclasses import dataclass, field

from ...locales import say
from .feedback import Feedback


@dataclass
class Progress:
    lesson: dict[str, bool] = field(default_factory=dict)  # for each name, whether it is a stretch
    done: set[str] = field(default_factory=set)

    def record(self, name: str, feedback: Feedback) -> None:
        """The latest answer counts. A skeleton is no answer, so running one undoes nothing."""
        if feedback.ok and not feedback.borrowed:
            self.done.add(name)
        elif feedback.answered:
            self.done.discard(name)

    def sentence(self, name: str, language: str) -> str:
        """The count to show with a check of this exercise, or "" if it is not in the lesson."""
        if name not in self.lesson:
            return ""
        counts = []
        for key, stretch in ("exercises_done", False), ("stretch_done", True):
            if names := {each for each in self.lesson if self.lesson[each] == stretch}:
                counts.append(say(f"check.{key}", done=len(names & self.done), n=len(names)))
        return say("check.progress", language, counts=tuple(counts))


PROGRESS = Progress()
