import re
from pathlib import Path

import nbformat
import pytest

from plopp_widget.teaching.notebooks import source
from plopp_widget.teaching.notebooks.writing import write_notebooks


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
        assert {path.stem for path in notebooks} == set(source.names())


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
