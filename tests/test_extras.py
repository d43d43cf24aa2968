"""What Plopp says when a library is missing. tests/site checks the same in a real browser."""

import re
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name
from site_calls import FAILING, SENTENCE, SETUP, WORKING

from plopp_widget import extras, set_language
from plopp_widget.extras import NotInBrowser, explain_in_browser, import_public
from plopp_widget.site.downloads import REQUIREMENTS

IMITATE_THE_SITE = """
import sys
from importlib.machinery import PathFinder
import anywidget, ipywidgets, numpy  # They need more libraries on a computer than in a browser.
find_spec = PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name in {missing} else find_spec(name, *rest)
sys.platform = "emscripten"
{setup}
for call in {working}:
    exec(call)
for call in {failing}:
    try:
        exec(call)
        print("no error")
    except ImportError as error:
        print(*error._render_traceback_())
"""


def test_with_only_the_sites_libraries_each_call_works_or_says_where_it_does(tmp_path):
    on_site = {"plopp-widget", *re.findall(r"(?m)^(\S+)==", REQUIREMENTS.read_text())}
    missing = [
        module
        for module, projects in packages_distributions().items()
        if on_site.isdisjoint(map(canonicalize_name, projects))
    ]
    code = IMITATE_THE_SITE.format(
        missing=missing, setup=SETUP, working=WORKING, failing=list(FAILING.values())
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    for name, line in zip(FAILING, output.splitlines(), strict=True):
        assert re.fullmatch(SENTENCE.format(name=name), line), (name, line)


def test_in_a_browser_a_name_works_once_its_library_has_been_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(extras, "_IN_BROWSER", True)
    (tmp_path / "needs_marbles.py").write_text("import marbles\ndef double(n): return 2 * n")
    monkeypatch.syspath_prepend(tmp_path)
    double = import_public("needs_marbles", "double")
    set_language("de")
    with pytest.raises(NotInBrowser, match=r"^double braucht marbles, .* Computer"):
        double(2)
    monkeypatch.setitem(sys.modules, "marbles", sys)
    assert double(2) == 4


def test_on_a_computer_a_missing_library_stays_an_ordinary_error():
    with pytest.raises(ModuleNotFoundError, match="No module named 'marbles'"):
        import_public("marbles", "double")
    assert explain_in_browser(len) is len
