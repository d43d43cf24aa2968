"""A program written for release 0.2 prints what it printed then."""

import runpy
from pathlib import Path

HERE = Path(__file__).parent


def test_the_program_prints_what_it_printed_then(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(HERE / "program.py"), run_name="__main__")
    expected = (HERE / "program.txt").read_text(encoding="utf-8")
    assert capsys.readouterr().out.splitlines() == expected.splitlines()
