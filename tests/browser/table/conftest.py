"""The table on a light page, where a test reaches the game in Python directly."""

import pytest
from light_page import LightPage


@pytest.fixture
def new_light(browser):
    """Each page has a storage of its own. Any uncaught error on it fails the test."""
    contexts, errors = [], []

    def make(width=920, height=720, taught=True, **options):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if taught:
            page.add_init_script("if (origin !== 'null') localStorage['plopp.taught'] = true")
        return LightPage(page)

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def light(new_light):
    return new_light(permissions=["clipboard-read", "clipboard-write"])
