"""Start real notebook servers on the loopback address, for the tests and for record.py."""

import ast
import itertools
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from refresh_notebooks import METADATA, kernel_environment

KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
_NOTEBOOK_NUMBERS = itertools.count(1)
_EXECUTE = """async ([code, expression]) => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    // A widget sends no change until the kernel has confirmed its previous one. An empty request
    // waits for that, so that the code below sees every change.
    await kernel.requestExecute({code: "", silent: true}).done;
    const request = {code, user_expressions: {expression}, store_history: false};
    const {content} = await kernel.requestExecute(request).done;
    const result = content.user_expressions?.expression ?? content;
    if (result.status !== "ok") throw new Error(`${result.ename}: ${result.evalue}`);
    return result.data["text/plain"];
}"""


@contextmanager
def server(folder, *arguments, python=sys.executable):
    """Run `python -m ARGUMENTS --port=…` in `folder`, with settings of its own. Yields its URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    variables = "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"
    settings = {name: str(folder / f".{name.lower()}") for name in (*variables, "XDG_CONFIG_HOME")}
    settings["PATH"] = os.pathsep.join([os.path.dirname(python), os.environ["PATH"]])
    with (folder / "server.log").open("w+") as log:
        command = [python, "-m", *arguments, f"--port={port}"]
        environment = kernel_environment() | settings
        options = {"cwd": folder, "env": environment, "stdout": log, "stderr": log}
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
            try:
                while not _listens(port):
                    if process.poll() is not None:
                        raise RuntimeError((folder / "server.log").read_text())
                    time.sleep(0.1)
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def jupyter(folder, python=sys.executable):
    """Run JupyterLab, which also serves Notebook 7. Yields a function that opens a new notebook."""
    token = secrets.token_hex(16)
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"),
        *("--LabApp.expose_app_in_browser=True", "--JupyterNotebookApp.expose_app_in_browser=True"),
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    settings = folder / ".jupyter_config_dir/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    with server(folder, "jupyterlab", *options, python=python) as url:

        def open_notebook(page, *cells, app="lab"):
            name = f"notebook-{next(_NOTEBOOK_NUMBERS)}"
            write_notebook(folder / f"{name}.ipynb", *cells)
            where = f"lab/workspaces/{name}/tree" if app == "lab" else "notebooks"
            page.goto(f"{url}/{where}/{name}.ipynb?token={token}")
            return Notebook(page, folder / f"{name}.ipynb")

        yield open_notebook


def write_notebook(path, *cells):
    cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)


class Notebook:
    """Controls the notebook that is open in a Playwright page."""

    def __init__(self, page, path):
        self.page, self.path = page, path
        self.wait()

    def wait(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=120_000)

    def restart(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait()

    def command(self, name, **arguments):
        script = "async ([name, given]) => { await jupyterapp.commands.execute(name, given); }"
        self.page.evaluate(script, [name, arguments])

    def run_cell(self, index, source=None):
        self.page.evaluate(
            """([index, source]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            }""",
            [index, source],
        )
        self.command("notebook:run-cell")

    def run(self, code, expression="None"):
        """Run code in the kernel without a cell. Return `expression`, which must give a literal."""
        return ast.literal_eval(self.page.evaluate(_EXECUTE, [code, expression]))

    def value(self, expression):
        return self.run("", expression)
