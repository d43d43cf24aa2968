"""Every notebook runs from top to bottom and gives the outputs that are stored in it."""

import subprocess
import sys

import nbformat
import pytest
from refresh_notebooks import (
    NOTEBOOKS,
    PNG,
    ROOT,
    SVG,
    WIDGET,
    camera,
    executed,
    kernel_environment,
    machine_path,
    store,
)

ALL = sorted(NOTEBOOKS.rglob("[!.]*.ipynb"))
every_notebook = pytest.mark.parametrize(
    "path", [path for path in ALL if ".ipynb_checkpoints" not in path.parts], ids=lambda p: p.stem
)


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


@every_notebook
def test_a_notebook_gives_its_stored_outputs(path):
    result = nbval(path)
    wanted = pytest.ExitCode.OK if code_cells(path) else pytest.ExitCode.NO_TESTS_COLLECTED
    advice = f"If the change is meant, run: python scripts/refresh_notebooks.py {path.stem}"
    assert result.returncode == wanted, f"{result.stdout}{result.stderr}\n{advice}"


@every_notebook
def test_a_notebook_reads_well_with_no_kernel(path):
    text = path.read_text(encoding="utf-8")
    assert len(text) < 1_000_000
    assert not machine_path(text)
    assert "widgets" not in nbformat.reads(text, as_version=4).metadata
    for cell in code_cells(path):
        assert cell.execution_count, "nbval would not compare a cell that is stored unrun"
        for output in cell.outputs:
            assert not {WIDGET, SVG} & set(output.get("data", ()))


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
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    store(executed(path), path, camera(browser))
    widget, progress, *_ = code_cells(path)
    assert set(widget.outputs[0].data) == {PNG, "text/plain"}
    assert progress.outputs == []

    path.write_text(path.read_text().replace("6 * 7", "6 * 9").replace("+ 'Y'", "+ 'P'"))
    report = nbval(path).stdout
    assert "2 failed, 2 passed" in report
    assert "Cell 2: Cell outputs differ" in report
    assert "Cell 3: Cell outputs differ" in report
