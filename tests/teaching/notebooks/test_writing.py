import re
from pathlib import Path

import nbformat
import pytest

from plopp_widget.teaching.exercises.catalogue import LESSONS
from plopp_widget.teaching.notebooks.writing import (
    parse_source,
    read_source,
    select_cells,
    source_names,
    write_notebooks,
)

SOURCE = """\
Everywhere
::: en
Hello
::: de if-browser
Hallo

```python unless-browser
if True:
    # en: A note.
    # de: Eine Notiz.
    set_language("{language}")  # kept
```
```text
not a cell
```
"""


def texts(language, *tags):
    return [cell.text for cell in select_cells(parse_source("x", SOURCE), language, tags)]


def test_an_edition_keeps_the_cells_and_comments_whose_conditions_hold():
    code, rest = 'if True:\n    # {}\n    set_language("{}")  # kept', "```text\nnot a cell\n```"
    assert texts("en") == ["Everywhere", "Hello", code.format("A note.", "en"), rest]
    assert texts("de") == ["Everywhere", code.format("Eine Notiz.", "de"), rest]
    assert texts("de", "browser") == ["Everywhere", "Hallo", rest]
    assert texts("fr") == texts("en")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("::: if-brwoser\nx", "unknown condition 'if-brwoser'"),
        ("```python\nx = 1", "never closed"),
        ("```python de\nx = 1\n```", "code has no language"),
    ],
)
def test_a_faulty_source_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_source("x", text)


@pytest.mark.parametrize("name", ["index", "01-play", "13-our-class", *LESSONS])
@pytest.mark.parametrize("place", ["folder", "browser", "checkout"])
def test_german_has_every_cell_and_comment_that_english_has(name, place):
    english, german = (select_cells(read_source(name), each, {place}) for each in ("en", "de"))
    assert [cell.kind for cell in english] == [cell.kind for cell in german]
    for one, other in zip(english, german, strict=True):
        assert one.text.count("#") == other.text.count("#")
        assert one.kind == "code" or one.text != other.text


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("solutions", [False, True])
@pytest.mark.parametrize("in_browser", [False, True])
def test_every_link_works_and_the_index_names_every_notebook(
    tmp_path, language, solutions, in_browser
):
    written, kept = write_notebooks(tmp_path, language, solutions=solutions, in_browser=in_browser)
    assert (sorted(written), kept) == (sorted(p for p in tmp_path.rglob("*") if p.is_file()), [])
    assert (tmp_path / "solutions").exists() == solutions
    notebooks, links = [path for path in written if path.suffix == ".ipynb"], {}
    for path in notebooks:
        notebook = nbformat.read(path, as_version=4)
        nbformat.validate(notebook)
        assert not any(cell.get("outputs") for cell in notebook.cells)
        text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        links[path] = {path.parent / x for x in re.findall(r"\]\((?!https?:)([^)#]+)", text)}
        assert all(map(Path.exists, links[path]))
    assert links[tmp_path / "index.ipynb"] == set(notebooks) - {tmp_path / "index.ipynb"}
    if not in_browser:
        assert {path.stem for path in notebooks} == set(source_names())


def test_a_students_work_is_kept_and_what_is_missing_is_written(tmp_path):
    folder = tmp_path / "class" / "7b"
    write_notebooks(folder)
    (folder / "05-flood-fill.ipynb").write_text("my work")
    (folder / "index.ipynb").unlink()
    written, kept = write_notebooks(str(folder), " DE ")
    assert written == [folder / "index.ipynb"]
    assert folder / "05-flood-fill.ipynb" in kept
    assert (folder / "05-flood-fill.ipynb").read_text() == "my work"


def test_an_unknown_language_writes_nothing(tmp_path):
    with pytest.raises(ValueError, match="en, de"):
        write_notebooks(tmp_path / "new", "klingon")
    assert not (tmp_path / "new").exists()
