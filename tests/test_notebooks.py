"""notebooks/ matches its sources, and every notebook runs and gives its stored outputs."""

import subprocess
import sys

import nbformat
import pytest
from refresh_notebooks import (
    NOTEBOOKS,
    PDF,
    PNG,
    ROOT,
    SVG,
    WIDGET,
    checkout_files,
    execute,
    find_local_path,
    has_outputs,
    kernel_environment,
    make_renderer,
    store,
)

from plopp_widget.teaching.exercises.catalogue import LESSONS

FILES = checkout_files()
SLOW_NOTEBOOKS = ("03", "04", "07", "08", "09", "10")
WITH_OUTPUTS = list(filter(has_outputs, FILES))
# The lessons' two languages share their code, and tests/teaching/notebooks/ runs each edition.
# It also runs 13-our-class, whose room must be kept off the network.
WITHOUT_OUTPUTS = [
    "01-play",
    "de/solutions/05-flood-fill",
    *(pytest.param(name, marks=pytest.mark.extended) for name in LESSONS),
]


def relative_name(path):
    return path.relative_to(NOTEBOOKS).as_posix()


def refresh_advice(path):
    return f"If the change is meant, run: python scripts/refresh_notebooks.py {path.stem}"


def nbval(path):
    command = [sys.executable, "-m", "pytest", "-q", "-c", ROOT / "pyproject.toml", path]
    options = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=300", "-p", "nbval_pictures"]
    return subprocess.run(
        [*command, *options, "-p", "no:cacheprovider", "-p", "no:hypothesispytest"],
        env=kernel_environment(),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def code_cells(path):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", FILES, ids=relative_name)
def test_a_file_matches_its_source(path):
    def cells(text):
        return [(cell.cell_type, cell.source) for cell in nbformat.reads(text, as_version=4).cells]

    read = cells if has_outputs(path) else str
    assert read(path.read_text(encoding="utf-8")) == read(FILES[path]), refresh_advice(path)


def test_every_notebook_has_a_source():
    stored = {path for path in NOTEBOOKS.rglob("*.ipynb") if path.parent.name[0] != "."}
    assert {path for path in stored if not path.name.startswith("Untitled")} <= FILES.keys()


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, marks=[pytest.mark.extended] * path.name.startswith(SLOW_NOTEBOOKS))
        for path in WITH_OUTPUTS
    ],
    ids=relative_name,
)
def test_a_notebook_gives_its_stored_outputs(path):
    result = nbval(path)
    assert result.returncode == 0, f"{result.stdout}{result.stderr}\n{refresh_advice(path)}"


@pytest.mark.parametrize("name", WITHOUT_OUTPUTS)
def test_a_notebook_without_outputs_runs_in_a_kernel_with_no_error_or_warning(name):
    notebook = execute(nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any({WIDGET, SVG} & set(output.get("data", ())) for output in outputs)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@pytest.mark.parametrize("path", WITH_OUTPUTS, ids=relative_name)
def test_a_notebook_can_be_read_without_a_kernel(path):
    text = path.read_text(encoding="utf-8")
    assert len(text) < 1_000_000
    assert not find_local_path(text)
    assert "widgets" not in nbformat.reads(text, as_version=4).metadata
    for cell in code_cells(path):
        assert cell.execution_count, "nbval would not compare a cell that is stored unrun"
        for output in cell.outputs:
            assert not {WIDGET, SVG, PDF} & set(output.get("data", ()))


@pytest.mark.extended
def test_a_widget_is_stored_as_a_picture_and_a_changed_output_fails(tmp_path, browser):
    sources = [
        """
import ipywidgets, plopp_widget, tqdm.notebook
class Pictured(ipywidgets.Button):
    def _repr_mimebundle_(self, **options):
        picture = plopp_widget.Runway.parse("RW")._repr_svg_()
        return super()._repr_mimebundle_(**options) | {"image/svg+xml": picture}
Pictured()""",
        "for bar in tqdm.notebook.tqdm, tqdm.tqdm: list(bar(range(3)))",
        "print(6 * 7)",
        "plopp_widget.Runway.parse('B' + 'Y')",
    ]
    path = tmp_path / "sample.ipynb"
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    store(execute(nbformat.v4.new_notebook(cells=cells)), path, make_renderer(browser))
    widget, progress, *_ = code_cells(path)
    assert set(widget.outputs[0].data) == {PNG, "text/plain"}
    assert progress.outputs == []

    path.write_text(path.read_text().replace("6 * 7", "6 * 9").replace("+ 'Y'", "+ 'P'"))
    report = nbval(path).stdout
    assert "2 failed, 2 passed" in report
    assert "Cell 2: Cell outputs differ" in report
    assert "Cell 3: Cell outputs differ" in report
