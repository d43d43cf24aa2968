"""The manual's examples run, its links lead somewhere, and it names all that is public."""

import re
from pathlib import Path

import pytest

import plopp_widget
from plopp_widget import counting

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
EXAMPLES = {page: re.findall(r"```python\n(.*?)```", text, re.S) for page, text in TEXTS.items()}


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLES[page]], ids=lambda p: p.stem)
def test_the_examples_run_and_give_the_values_in_their_comments(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    claim = re.compile(r"^(\S.*?) +# is (.*)$", re.M)
    code = claim.sub(r"assert (\1) == (\2), (\1)", "\n".join(EXAMPLES[page]))
    assert "assert" in code
    exec(code, {"__name__": "__main__"})


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("notebooks/*.ipynb")], ids=lambda p: p.stem)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_public_name_is_in_the_manual():
    manual = "".join(TEXTS.values())
    names = [*plopp_widget.__all__, *counting.__all__, "PloppEnv"]
    assert [name for name in names if not re.search(rf"`{name}\b", manual)] == []
