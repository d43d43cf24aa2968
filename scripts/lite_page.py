"""Control a notebook in the JupyterLite of a built site, through Playwright."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from plopp_widget.teaching.notebooks.writing import write_notebooks

_PANEL = "window.jupyterapp?.shell.currentWidget"
_CODE_CELLS = f"{_PANEL}.content.widgets.filter(cell => cell.model.type === 'code')"
_RUN = f"""async ([number, source]) => {{
    const cell = {_CODE_CELLS}[number], notebook = {_PANEL}.content;
    if (source !== null) cell.model.sharedModel.setSource(source);
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    const began = performance.now();
    await jupyterapp.commands.execute("notebook:run-cell");
    return {{seconds: (performance.now() - began) / 1000, outputs: cell.model.outputs.toJSON()}};
}}"""


class LitePage:
    """The notebook that is open in `page`. The constructor waits until its kernel has started."""

    def __init__(self, page):
        self.page = page
        idle = f"{_PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
        page.wait_for_function(idle, timeout=600_000, polling=200)

    def sources(self):
        return self.page.evaluate(f"{_CODE_CELLS}.map(cell => cell.model.sharedModel.getSource())")

    def run(self, number, source=None):
        """Run a code cell, with `source` as its code if given. Return its text and its seconds."""
        result = self.page.evaluate(_RUN, [number, source])
        for output in result["outputs"]:
            assert output["output_type"] != "error", "\n".join(output["traceback"])
        return "".join(map(_text_of, result["outputs"])), result["seconds"]

    def error_of(self, number, source):
        """Run a code cell that must fail, and return the lines of the traceback that it shows."""
        [output] = self.page.evaluate(_RUN, [number, source])["outputs"]
        return output["traceback"]

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{_PANEL}.context.model.dirty", timeout=120_000, polling=200)


def notebook_url(site_url, path):
    return f"{site_url}notebooks/lab/index.html?path={path}"


def stored_cells(page, path):
    """Return the code cells of a notebook as the browser has saved it. This needs no kernel."""
    page.wait_for_function("window.jupyterapp", polling=200)
    read = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
    return _code_of(page.evaluate(read, path)["content"])


def solved_cells(lesson, language):
    """Return the code cells of a lesson in the site, with every answer filled in."""
    with TemporaryDirectory() as folder:
        write_notebooks(folder, language, solutions=True, in_browser=True)
        return _code_of(json.loads(Path(folder, "solutions", f"{lesson}.ipynb").read_bytes()))


def _text_of(output):
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _code_of(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
