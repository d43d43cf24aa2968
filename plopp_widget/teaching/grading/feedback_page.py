"""A student's page of feedback: one HTML file with no script, for a tablet or a printer."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import count

from ...locales import say, translated
from ...pictures.svg import PAGE, PALETTE
from ..checking.exercise import Exercise
from ..checking.feedback import as_html
from ..notebooks.writing import read_source, select_cells
from .results import ExerciseResult, Marks, StudentResult

_STYLE = f"""
body {{font: 17px/1.45 system-ui, sans-serif; color: {PAGE["ink"]}; background: white;
  max-width: 44em; margin: 0 auto; padding: 0 1em 1em; overflow-wrap: anywhere}}
h2 {{font-size: 1.2em; margin: 1.5em 0 0; break-after: avoid}}
h1 + p, h2 + p {{margin-top: 0}}
h1 {{margin-bottom: 0}}
ul {{list-style: none; padding: 0}}
li {{border-left: 4px solid {PAGE["line"]}; padding: .15em .75em; margin: .4em 0;
  break-inside: avoid}}
.right {{border-color: {PALETTE["tiers"]["teal"]}}}
.wrong, .borrowed {{border-color: {PALETTE["tiers"]["orange"]}}}
"""
_SIGNS = {"right": "✓", "wrong": "✗", "borrowed": "✗", "undecided": "?"}


def feedback_page(student: StudentResult, teacher_language: str) -> str:
    """The page is in the language of the student's lessons. It shows no flags."""
    language = next(filter(None, (each.language for each in student.notebooks)), teacher_language)
    title = escape(say("grading.page.title", language, student=student.hand_in.student))
    parts = [f"<h1>{title}</h1>"]
    if student.total.was_checked:
        parts.append(f"<p><b>{_points(student.total, language)}</b></p>")
    if extra := tuple(student.extra_lessons):
        parts.append(f"<p>{say('grading.lessonsExtra', language, names=extra)}</p>")
    parts.append(_list(f"<li>{as_html(text)}</li>" for text in student.file_problems(language)))
    for lesson in student.lessons:
        heading = select_cells(read_source(lesson.name), language, ())[0].text.partition("\n")[0]
        labels = _lesson_labels(lesson.exercises, language)
        marks = student.marks.only(lesson.exercises)
        parts += _section(f"{heading.lstrip('# ')} ({lesson.name})", marks, labels, language)
    of_lessons = {each.name for lesson in student.lessons for each in lesson.exercises}
    if own := [each for each in student.teacher_exercises if each.name not in of_lessons]:
        labels = (f"<b>{escape(each.name)}{' ★' if each.stretch else ''}</b>" for each in own)
        parts += _section(
            say("grading.page.own", language), student.marks.only(own), labels, language
        )
    if notes := list(_cell_notes(student, language)):
        parts += [f"<h2>{say('grading.page.cells', language)}</h2>", _list(notes)]
    return (
        f'<!doctype html>\n<html lang="{language}"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title><style>{_STYLE}</style>\n" + "\n".join(parts) + "\n</html>\n"
    )


def _lesson_labels(exercises: Iterable[Exercise], language: str) -> Iterator[str]:
    """A lesson numbers its exercises, but not its stretch tasks."""
    numbers = count(1)
    for exercise in exercises:
        if exercise.stretch:
            label = say("grading.page.stretchTask", language)
        else:
            label = say("grading.page.exercise", language, number=next(numbers))
        yield f"<b>{label}</b> (<code>{exercise.variable}</code>)"


def _section(title: str, marks: Marks, labels: Iterable[str], language: str) -> list[str]:
    heading = f"<h2>{escape(title)}</h2>"
    if not marks.was_checked or len(marks.with_status("missing")) == len(marks.exercises):
        return [heading, f"<p>{say('grading.page.nothing', language)}</p>"]
    items = (
        _item(label, marks.results.get(name), language)
        for name, label in zip(marks.exercises, labels, strict=True)
    )
    return [heading, f"<p>{_points(marks, language)}</p>", _list(items)]


def _item(label: str, result: ExerciseResult | None, language: str) -> str:
    status = result.status if result else "unchecked"
    message = result.message.get(language, "") if result else ""
    verdict = say(f"grading.page.{status}", language, message=message)
    return f'<li class="{status}">{_SIGNS.get(status, "–")} {label}: {as_html(verdict)}</li>'


def _points(marks: Marks, language: str) -> str:
    points = say("grading.page.points", language, points=marks.points(), n=marks.out_of)
    if stretch := marks.points(stretch=True):
        return say("grading.page.withStretch", language, points=points, n=stretch)
    return points


def _cell_notes(student: StudentResult, language: str) -> Iterator[str]:
    """The cells that failed in notebooks that lack a point, since they may be the reason."""
    for notebook in student.notebooks:
        marks = student.marks.only(notebook.marks.exercises.values())
        if marks.points() < marks.out_of:
            for note in notebook.failed_cells:
                text = f"{notebook.file.path.name}: {translated(note, language)}"
                yield f"<li>{escape(text)}</li>"


def _list(items: Iterable[str]) -> str:
    return f"<ul>{content}</ul>" if (content := "\n".join(items)) else ""
