"""Fixtures for a LightPage: the table without Jupyter, with its game in the test's process."""

import pytest
from light_page import LightPage


@pytest.fixture
def new_light(browser):
    """A function that opens a page with its own localStorage. An uncaught error fails the test."""
    contexts, errors = [], []

    def make(width=920, height=720, skip_tutorial=True, **options):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if skip_tutorial:
            page.add_init_script("if (origin !== 'null') localStorage['plopp.taught'] = true")
        return LightPage(page)

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def light(new_light):
    return new_light(permissions=["clipboard-read", "clipboard-write"])
