"""Make notebooks/ from the sources in plopp_widget/teaching/notebooks/sources.

    python scripts/refresh_notebooks.py [NAME ...]

The notebooks that ship without outputs are always written. The others are run and stored with
their outputs: those that are named (such as 02-scripting), or else all of them. Widgets need a
kernel, and JupyterLab hides SVG in a notebook that it does not trust yet, so both are stored as
PNG. tests/test_notebooks.py compares all outputs except these pictures.
"""

import base64
import io
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from plopp_widget.locales import LANGUAGES
from plopp_widget.teaching.exercises.catalogue import LESSONS
from plopp_widget.teaching.notebooks.writing import Edition

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = ROOT / "notebooks"
WIDGET, SVG, PNG = "application/vnd.jupyter.widget-view+json", "image/svg+xml", "image/png"
PDF = "application/pdf"
# Outputs would give a lesson's answers away. And Jupyter does not trust a notebook that comes
# with outputs, so 01-play would lose its table on a reload. 13-our-class would open a room on the
# local network, and show its keys.
WITHOUT_OUTPUTS = {"index", "01-play", "13-our-class", *LESSONS}
PROGRESS_BAR = re.compile(r"\d+%\|.*\|.*\[\d+:\d+")
COMPILING = "Plopp is compiling its code"  # said only while Numba's cache is empty
PIXEL_RATIO = 2  # pixels in the PNG for each CSS pixel
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def kernel_environment():
    """The environment without MPLBACKEND, so that a kernel draws its plots in the notebook."""
    return {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}


def stable_outputs(outputs, render=lambda markup: ("", {})):
    """The outputs without what varies: widgets, progress bars, tracebacks and compile notices.

    `render(markup)` turns SVG or HTML into a PNG and its metadata.
    """
    kept = []
    for output in outputs:
        if output.output_type == "stream" and output.name == "stderr":
            lines = re.split(r"[\r\n]", output.text)
            wanted = (line for line in lines if line.strip() and not PROGRESS_BAR.search(line))
            output.text = "".join(f"{line}\n" for line in wanted if COMPILING not in line)
            if not output.text:
                continue
        elif output.output_type == "error":
            output.traceback = [f"\x1b[31m{output.ename}\x1b[39m: {output.evalue}"]
        elif data := output.get("data"):
            if data.pop(WIDGET, None) and PROGRESS_BAR.search(data.get("text/plain", "")):
                continue
            data.pop(PDF, None)
            markup = data.pop(SVG, None)
            if "<svg" in data.get("text/html", ""):
                markup = data.pop("text/html")
            if markup:
                data[PNG], size = render(markup)
                output.metadata = {PNG: size}
        kept.append(output)
    return kept


def compress_png(png):
    """The PNG in base64, reduced to 256 colours. It looks the same, at a third of the size."""
    from PIL import Image

    image, file = Image.open(io.BytesIO(png)).convert("RGBA"), io.BytesIO()
    if image.getextrema()[3][0] == 255:  # no pixel is transparent
        image = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    else:
        image = image.quantize()
    image.save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def make_renderer(browser):
    """A `render` function for `stable_outputs` that takes screenshots in this browser."""
    page = browser.new_page(viewport={"width": 960, "height": 600}, device_scale_factor=PIXEL_RATIO)

    def render(markup):
        style = "width: fit-content; font: 14px system-ui; background: white"
        page.set_content(
            "<style>body {margin: 0} main > svg:only-child {display: block}</style>"
            f'<main style="{style}">{markup}</main>'
        )
        picture = page.locator("main")
        return compress_png(picture.screenshot()), {"width": round(picture.bounding_box()["width"])}

    return render


def execute(notebook):
    from nbclient import NotebookClient

    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    client.comm_open_handlers.clear()  # as under nbval, an Output widget captures nothing
    with TemporaryDirectory() as folder:
        return client.execute(cwd=folder, env=kernel_environment())


def store(notebook, path, render):
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = {}
        if cell.cell_type == "code":
            cell.outputs = stable_outputs(cell.outputs, render)
    text = nbformat.writes(nbformat.from_dict(notebook)) + "\n"
    if found := find_local_path(text):
        sys.exit(f"{path.name} is unchanged, because an output shows a path: {found}")
    write(path, text)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def find_local_path(text):
    """The first path of this computer that the text contains, or None."""
    places = "|".join(re.escape(str(place)) for place in (ROOT, sys.prefix))
    found = re.search(rf"(?:{places}|site-packages|ipykernel_\d+)[/\\].*", text)
    return found and found[0]


def checkout_files():
    """The text of every file in notebooks/ without outputs, by its path."""
    return {
        NOTEBOOKS / ("" if language == "en" else language) / name: text
        for language in LANGUAGES
        for name, text in Edition(language, "checkout", solutions=True).files().items()
    }


def has_outputs(path):
    return path.suffix == ".ipynb" and path.stem not in WITHOUT_OUTPUTS


def main(names):
    from chromium import chromium

    files, wanted = checkout_files(), {Path(name).stem for name in names}
    if unknown := wanted - {path.stem for path in files}:
        sys.exit(f"There is no source {min(unknown)}.md in plopp_widget/teaching/notebooks/sources")
    for path, text in files.items():
        if not has_outputs(path):
            write(path, text)
        elif path.stem in wanted or not wanted:
            notebook = execute(nbformat.reads(text, as_version=4))
            with chromium() as browser:
                store(notebook, path, make_renderer(browser))
            print(f"{path.name}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main(sys.argv[1:])
