"""A program written for release 0.2 prints what it printed then."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
COMPILE_AT_ONCE = "from plopp_widget.fast.compiler import compile_eagerly; compile_eagerly()"


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize(
    "before",
    [
        pytest.param("", id="as shipped"),
        pytest.param(COMPILE_AT_ONCE, id="compiled", marks=pytest.mark.extended),
    ],
)
def test_the_program_prints_what_it_printed_then(before, tmp_path):
    code = f"{before}\nimport runpy, sys; runpy.run_path(sys.argv[1], run_name='__main__')"
    printed = subprocess.check_output(
        [sys.executable, "-c", code, HERE / "program.py"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    assert printed.splitlines() == (HERE / "program.txt").read_text(encoding="utf-8").splitlines()
