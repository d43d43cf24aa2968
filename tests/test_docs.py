"""The manual's examples run, its links lead somewhere, and the reference is complete."""

import re
from pathlib import Path

import pytest

import plopp_widget
from plopp_widget import counting, rl
from plopp_widget.rooms import names, state
from plopp_widget.server import room_sockets

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
EXAMPLES = {page: re.findall(r"```python\n(.*?)```", text, re.S) for page, text in TEXTS.items()}


def short_name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.xdist_group("kernel")
@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLES[page]], ids=short_name)
def test_the_examples_run_and_give_the_values_in_their_comments(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    claim = re.compile(r"^(\S.*?) +# is (.*)$", re.M)
    code = claim.sub(r"assert (\1) == (\2), (\1)", "\n".join(EXAMPLES[page]))
    assert "assert" in code
    exec(code, {"__name__": "__main__"})


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("notebooks/*.ipynb")], ids=short_name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_manual_states_the_limits_that_a_room_has():
    section = TEXTS[ROOT / "docs/rooms.md"].partition("## Limits")[2]
    stated = [int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+) \|", section)]
    assert stated == [
        state.MAX_GUESTS,
        names.MAX_NAME,
        room_sockets.MAX_MESSAGE_BYTES,
        room_sockets.MESSAGES_PER_SECOND,
        room_sockets.BURST,
        room_sockets.MAX_PAGES,
        room_sockets.MAX_UNNAMED_PAGES,
        room_sockets.MAX_UNSENT_MESSAGES,
    ]


def test_the_reference_lists_exactly_the_public_names():
    listed = []
    for page in ROOT.glob("docs/reference/*.rst"):
        module = None
        for directive, name in re.findall(r"^\.\. (\w+):: ([\w.]+)", page.read_text("utf-8"), re.M):
            if directive.endswith("module"):
                module = name
            else:
                listed.append(name if "." in name else f"{module}.{name}")
    modules = plopp_widget, counting, rl
    public = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    public |= {"plopp_widget.PloppEnv"}
    public |= {f"plopp_widget.rl.gym.{name}" for name in ("PloppGymEnv", "PloppVectorEnv")}
    public.remove("plopp_widget.count_runways")  # it is listed in `counting`, which exports it too
    assert sorted(listed) == sorted(public)
