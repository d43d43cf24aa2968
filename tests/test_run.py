"""run.py's installer, with the commands that it would run played by a stand-in."""

import pytest

import run


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    def with_failing(part):
        installed = []

        def succeeds(*command, quiet=False):
            text = " ".join(map(str, command))
            if "--editable" in text and part not in text:
                installed.append(command[-1])
            if "find_spec" in text:
                return any("fast" in each for each in installed)
            return part not in text

        monkeypatch.setattr(run, "VENV", tmp_path)
        monkeypatch.setattr(run, "succeeds", succeeds)
        run.set_up("jupyter")
        return installed

    return with_failing


def test_it_installs_numba_and_keeps_our_package_json_from_jupyter(set_up, tmp_path, capsys):
    assert set_up("nothing") == [".[jupyter,fast]"]
    assert "Numba" not in capsys.readouterr().out
    assert "commonjs" in (tmp_path / "package.json").read_text()


def test_where_numba_cannot_be_had_it_goes_on_and_says_so(set_up, capsys):
    assert set_up("fast") == [".[jupyter]"]
    assert "runs without it" in capsys.readouterr().out


def test_a_failed_install_leaves_no_receipt(set_up, tmp_path):
    with pytest.raises(SystemExit, match="install failed"):
        set_up("--editable")
    assert not (tmp_path / "plopp-receipt.txt").exists()


@pytest.mark.xdist_group("kernel")
def test_the_warm_up_compiles_the_experts_search():
    names = {}
    exec(run.WARM_UP, names)
    assert names["SEARCH"].is_compiled
