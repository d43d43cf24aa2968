"""Fixtures for Chromium and JupyterLab. The tests of one file share a page and a kernel."""

import pytest
from hosts import jupyter
from light_page import ADDRESS
from playwright.sync_api import expect
from table_page import TablePage

expect.set_options(timeout=30_000)
IMPORTS = "from plopp_widget import *"


@pytest.fixture(scope="session")
def open_notebook(tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("jupyter")) as opener:
        yield opener


@pytest.fixture(scope="module")
def new_page(browser):
    """A function that opens a page. An uncaught error in Plopp's script fails the file."""
    contexts, errors = [], []

    def record_error(error):
        # Hosts have errors of their own. anywidget loads Plopp's script from a blob: URL.
        if any(url in (error.stack or "") for url in ("blob:", ADDRESS)):
            errors.append(error)

    def make(**options):
        options = {"viewport": {"width": 1366, "height": 768}} | options
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", record_error)
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="module")
def notebook(new_page, open_notebook):
    opened = open_notebook(new_page(permissions=["clipboard-read"]), "", "", "")
    opened.run(IMPORTS)
    yield opened
    opened.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


@pytest.fixture
def show(notebook):
    """A function that runs `table = <source>` in the first cell, and returns its TablePage."""

    def run(source):
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.run_cell(0, f"table = {source}; table")
        return TablePage(notebook.page)

    return run
