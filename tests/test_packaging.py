"""A wheel holds all that the widgets need, and the layers import one way."""

import ast
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["engine", "bots", "lab", "widgets"]


def test_the_widgets_run_from_a_wheel_outside_the_checkout(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={tmp_path}",
    ]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    code = """
import sys
sys.modules["numba"] = sys.modules["pettingzoo"] = None
from plopp_widget import *
table = PloppWidget(players=2, seed=1, bots={1: "skilled"})
table.drop(0, 0, 0)
print(table.turn, "render" in table._esm, "render" in FloodFillExplorer()._esm)
print(sys.modules["plopp_widget"].__file__)"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "site", text=True)
    assert output.splitlines() == ["2 True True", str(tmp_path / "site/plopp_widget/__init__.py")]


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_point_one_way(layer):
    imported = set()
    for path in (ROOT / "plopp_widget" / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom | ast.Import):
                names = [getattr(node, "module", None) or node.names[0].name]
                imported |= {name.split(".")[0] for name in names}
    assert "typing" in imported
    assert not imported & {*LAYERS[LAYERS.index(layer) + 1 :], "anywidget", "ipywidgets"}
    assert layer == "lab" or not imported & {"matplotlib", "pandas"}
