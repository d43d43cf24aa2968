"""Run notebooks and store outputs that read well with no kernel.

    python scripts/refresh_notebooks.py [NAME ...]

NAME is a notebook in notebooks/, such as 01-play, or a path. With none, all are refreshed.
Widgets need a kernel, and JupyterLab hides SVG in a notebook that it does not trust yet, so
both are stored as PNG. tests/test_notebooks.py compares everything but the pictures.
"""

import base64
import io
import os
import re
import sys
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = ROOT / "notebooks"
WIDGET, SVG, PNG = "application/vnd.jupyter.widget-view+json", "image/svg+xml", "image/png"
PROGRESS_BAR = re.compile(r"\d+%\|.*\|.*\[\d+:\d+")
SHARPNESS = 2  # pixels of a PNG to a pixel on the page
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def kernel_environment():
    """A kernel draws plots in the notebook, whatever the calling process does with its own."""
    return {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}


def lasting(outputs, photograph=lambda markup: ("", {})):
    """The outputs without what depends on a live kernel, on the clock or on the machine."""
    kept = []
    for output in outputs:
        if output.output_type == "stream" and output.name == "stderr":
            lines = re.split(r"[\r\n]", output.text)
            wanted = (line for line in lines if line.strip() and not PROGRESS_BAR.search(line))
            output.text = "".join(f"{line}\n" for line in wanted)
            if not output.text:
                continue
        elif output.output_type == "error":
            output.traceback = [f"\x1b[31m{output.ename}\x1b[39m: {output.evalue}"]
        elif data := output.get("data"):
            if data.pop(WIDGET, None) and PROGRESS_BAR.search(data.get("text/plain", "")):
                continue
            markup = data.pop(SVG, None)
            if "<svg" in data.get("text/html", ""):
                markup = data.pop("text/html")
            if markup:
                data[PNG], size = photograph(markup)
                output.metadata = {PNG: size}
        kept.append(output)
    return kept


def packed(png):
    """In 256 colours a picture looks the same and is a third of the size."""
    from PIL import Image

    image, file = Image.open(io.BytesIO(png)).convert("RGBA"), io.BytesIO()
    if image.getextrema()[3][0] == 255:
        image = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    else:
        image = image.quantize()
    image.save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def camera(browser):
    page = browser.new_page(viewport={"width": 960, "height": 600}, device_scale_factor=SHARPNESS)

    def photograph(markup):
        style = "width: fit-content; font: 14px system-ui; background: white"
        page.set_content(
            "<style>body {margin: 0} main > svg:only-child {display: block}</style>"
            f'<main style="{style}">{markup}</main>'
        )
        picture = page.locator("main")
        return packed(picture.screenshot()), {"width": round(picture.bounding_box()["width"])}

    return photograph


def executed(path):
    from nbclient import NotebookClient

    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    client.comm_open_handlers.clear()  # as under nbval, an Output widget captures nothing
    return client.execute(cwd=path.parent, env=kernel_environment())


def store(notebook, path, photograph):
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}
        if cell.cell_type == "code":
            cell.outputs = lasting(cell.outputs, photograph)
    text = nbformat.writes(nbformat.from_dict(notebook)) + "\n"
    if found := machine_path(text):
        sys.exit(f"{path.name} is unchanged, because an output shows a path: {found}")
    path.write_text(text, encoding="utf-8", newline="\n")


def machine_path(text):
    places = "|".join(re.escape(str(place)) for place in (ROOT, sys.prefix))
    found = re.search(rf"(?:{places}|site-packages|ipykernel_\d+)[/\\].*", text)
    return found and found[0]


def main(names):
    from chromium import chromium

    paths = [
        Path(name) if Path(name).is_file() else NOTEBOOKS / f"{name.removesuffix('.ipynb')}.ipynb"
        for name in names
    ]
    for path in paths:
        if not path.is_file():
            sys.exit(f"There is no notebook {path}")
    for path in paths or sorted(NOTEBOOKS.glob("*.ipynb")):
        notebook = executed(path)
        with chromium() as browser:
            store(notebook, path, camera(browser))
        print(f"{path.name}: {path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main(sys.argv[1:])
