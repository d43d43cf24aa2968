"""All that is public has a docstring that names its arguments, and its examples run."""

import doctest
import inspect
import re
from functools import cached_property

import pytest

import plopp_widget
from plopp_widget import counting, rl
from plopp_widget.rl.gym import PloppGymEnv, PloppVectorEnv

NAMES = {name: getattr(plopp_widget, name) for name in plopp_widget.__all__}
EXPORTS = {
    name: thing
    for module in (plopp_widget, counting, rl)
    for name in module.__all__
    if inspect.isclass(thing := getattr(module, name)) or inspect.isfunction(thing)
} | {each.__name__: each for each in (plopp_widget.PloppEnv, PloppGymEnv, PloppVectorEnv)}
MEMBERS = {
    f"{name}.{member}": getattr(thing, member)
    for name, thing in EXPORTS.items()
    if inspect.isclass(thing)
    for base in thing.__mro__
    if base.__module__.startswith("plopp_widget")
    for member, value in vars(base).items()
    if not member.startswith("_")
    and (inspect.isroutine(value) or isinstance(value, property | cached_property))
}
PUBLIC = EXPORTS | MEMBERS


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_is_complete(name):
    thing = PUBLIC[name]
    text = inspect.cleandoc(thing.__doc__ or "")
    assert text
    if isinstance(thing, property | cached_property):
        return
    function = vars(thing).get("__init__") if inspect.isclass(thing) else thing
    # A class whose instances only come from other functions lists `Attributes` and no `Args`.
    if function and (not inspect.isclass(thing) or "Args:" in text):
        signature = inspect.signature(function)
        arguments = [each for each in signature.parameters if each != "self"]
        assert [each for each in arguments if not re.search(rf"^ +\**{each}:", text, re.M)] == []
        if name in EXPORTS and signature.return_annotation not in (None, "None", signature.empty):
            assert "Returns:" in text
    if name in EXPORTS:
        assert ">>> " in text


@pytest.mark.parametrize(
    "name", [name for name in PUBLIC if ">>> " in (PUBLIC[name].__doc__ or "")]
)
def test_an_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = PUBLIC[name].__doc__
    assert "+SKIP" not in text
    test = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__", **NAMES}, name, "", 0)
    report = []
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.DocTestRunner(verbose=False, optionflags=flags).run(test, out=report.append)
    assert not result.failed, "".join(report)
