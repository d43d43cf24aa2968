"""Control a notebook in the JupyterLite of a built site, through Playwright.

`LitePage` takes the short way, through JupyterLab's commands. `TouchPage` works as a student on a
tablet does: it only taps, swipes and inserts text.
"""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from plopp_widget.locales import say
from plopp_widget.teaching.notebooks.writing import write_notebooks

# Options for `browser.new_context`.
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}
PHONE = TABLET | {"viewport": {"width": 360, "height": 740}}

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

# Returns a point at an element's top left once it is at rest, and whether a tap there would hit it.
_AIM = """async element => {
    let box = element.getBoundingClientRect(), before;
    do {
        await new Promise(requestAnimationFrame);
        [before, box] = [box, element.getBoundingClientRect()];
    } while (box.y !== before.y);
    const point = {x: box.x + 3, y: box.y + 8};
    return [point, element.contains(document.elementFromPoint(point.x, point.y))];
}"""


class LitePage:
    """The notebook that is open in `page`. The constructor waits until its kernel has started."""

    def __init__(self, page):
        self.page = page
        idle = f"{_PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"
        page.wait_for_function(idle, timeout=600_000, polling=200)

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


class TouchPage:
    """The notebook that is in front in `page`, whose context has the options `TABLET` or `PHONE`.

    Code cells are numbered from 0. Buttons and messages are named by their keys in
    locales/*/site.toml, such as "catchUp", and are looked for in `language`.
    """

    def __init__(self, page, language):
        self.page, self.language = page, language
        self.panel = page.locator(".jp-NotebookPanel:visible")
        self.code_cells = self.panel.locator(".jp-CodeCell")
        self._devtools = page.context.new_cdp_session(page)

    def text(self, key, **values):
        return say(f"site.notebook.{key}", self.language, **values)

    def button(self, key):
        toolbars = self.page.locator(".jp-NotebookPanel-toolbar, .jp-Toolbar-responsive-popup")
        return toolbars.locator(f"jp-button[aria-label='{self.text(key)}']:visible")

    def press(self, key):
        """Tap a button of the toolbar. On a phone, an icon may be behind the toolbar's ⋯."""
        if not self.button(key).count():
            self.button("run").wait_for()
            if not self.button(key).count():
                self.panel.locator(".jp-Toolbar-responsive-opener").tap()
        self.button(key).tap()

    def wait_for_message(self, key, **values):
        self.panel.locator(".plopp-message", has_text=self.text(key, **values)).wait_for()

    def swipe(self, pixels):
        """Scroll down by about this much, or up if it is negative, but by a screen at most."""
        box = self.panel.locator(".jp-WindowedPanel-outer").bounding_box()
        reach = box["height"] - 160  # a message may lie at the foot
        distance = max(-reach, min(pixels, reach))
        x, y = box["x"] + box["width"] - 6, box["y"] + 10 + max(distance, 0)
        # The finger rests before it lifts, so that the page does not fly on.
        self._touch([({"x": x, "y": y}, 0), ({"x": x, "y": y - distance}, 0.1), (None, 0.5)])

    def tap(self, element, times=1):
        """Swipe until the top left of an element in the notebook is in sight, and tap it there."""
        for _ in range(50):
            point, is_hit = element.evaluate(_AIM)
            if is_hit:
                steps = enumerate([point, None] * times)
                return self._touch([(where, n / 20) for n, where in steps])
            self.swipe(point["y"] - self.page.viewport_size["height"] / 2)
        raise AssertionError(f"swiping does not reach {element}")

    def _touch(self, steps):
        """Each step is where the finger is, or None if it lifts, and the time in seconds."""
        began, was_down = time.time(), False
        for point, seconds in steps:
            kind = "touchEnd" if point is None else "touchMove" if was_down else "touchStart"
            event = {"type": kind, "touchPoints": [point] if point else []}
            self._devtools.send("Input.dispatchTouchEvent", event | {"timestamp": began + seconds})
            was_down = point is not None

    def follow_link(self, target):
        """In the `lab` app, tap the link to a notebook whose address holds `target`."""
        left = self.panel.element_handle()
        self.tap(self.panel.locator(f"a[href*='{target}']").first)
        left.wait_for_element_state("hidden")
        self.panel.locator(".jp-Spinner").wait_for(state="detached")

    def choose(self, number):
        """Tap the start of a code cell's last line."""
        cell = self.code_cells.nth(number)
        self.tap(cell.locator(".cm-line").last)
        cell.and_(self.panel.locator(".jp-mod-active")).wait_for()

    def write(self, number, code):
        """Insert lines above the last one. In an exercise, that is between skeleton and check."""
        self.choose(number)
        self.page.keyboard.insert_text(f"{code}\n")

    def run(self, number, code=None):
        """Tap a code cell, insert `code` as `write` does, tap Run, and return the output's text."""
        cell = self.code_cells.nth(number)
        self.choose(number)
        if code is not None:
            self.page.keyboard.insert_text(f"{code}\n")
        self.press("run")
        self.panel.locator(".jp-Cell.jp-mod-active").and_(cell).wait_for(state="detached")
        cell.locator(".jp-InputPrompt", has_text=re.compile(r"\d")).wait_for()
        return self.output(number)

    def output(self, number):
        return "".join(self.code_cells.nth(number).locator(".jp-OutputArea").all_text_contents())

    def catch_up(self):
        """Tap Catch up, and wait until it has run the cells without an error."""
        self.press("catchUp")
        self.wait_for_message("caughtUp")

    def wait_until_saved(self):
        """Wait for the autosave. The `lab` app marks a notebook's tab until then."""
        self.page.locator(".lm-TabBar-tab.jp-mod-dirty").wait_for(state="detached")

    def saved_text(self):
        """The notebook as JSON text, as a reload would find it now."""
        get = f"jupyterapp.serviceManager.contents.get({_PANEL}.context.path, {{content: true}})"
        return json.dumps(self.page.evaluate(get)["content"], ensure_ascii=False)

    def hand_in(self, name, folder):
        """Download the notebook into `folder`, and return its path. `name` None keeps the last."""
        self.press("handIn")
        dialog = self.page.locator(".jp-Dialog")
        if name is not None:
            dialog.locator("input[type=text]").fill(name)
        with self.page.expect_download() as download:
            dialog.get_by_role("button", name=self.text("download")).tap()
        download.value.save_as(file := Path(folder, download.value.suggested_filename))
        self.wait_for_message("downloaded", file=file.name)
        return file

    def upload(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.press("upload")
        chooser.value.set_files(file)


@contextmanager
def slowed(browser, factor):
    """Let the pages that are open in a Chromium run for only one part in `factor` of the time.

    Chromium's own CPU throttling leaves out web workers, and so Python. This suspends and resumes
    the pages' processes instead, many times a second.
    """
    info = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [psutil.Process(each["id"]) for each in info if each["type"] == "renderer"]
    done = threading.Event()

    def throttle():
        while not done.is_set():
            for switch, seconds in ("suspend", 0.01 * (factor - 1)), ("resume", 0.01):
                for process in pages:
                    with suppress(psutil.NoSuchProcess):
                        getattr(process, switch)()
                time.sleep(seconds)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def notebook_url(site_url, path, app="lab"):
    return f"{site_url}notebooks/{app}/index.html?path={path}"


def solved_cells(lesson, language):
    """Return the code cells of a lesson in the site, with every answer filled in."""
    with TemporaryDirectory() as folder:
        write_notebooks(folder, language, solutions=True, in_browser=True)
        return _code_of(json.loads(Path(folder, "solutions", f"{lesson}.ipynb").read_bytes()))


def _text_of(output):
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _code_of(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
