"""A wheel holds all that the widgets need, and accepts the libraries that Colab has."""

import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]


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


@pytest.mark.parametrize(
    ("library", "version"), [("traitlets", "5.7.1"), ("ipykernel", "6.17.1"), ("tornado", "6.4.2")]
)
def test_installing_on_colab_does_not_replace_its_kernels_libraries(library, version):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = project["dependencies"] + project["optional-dependencies"]["jupyter"]
    [requirement] = [each for each in map(Requirement, lines) if each.name == library]
    assert version in requirement.specifier
