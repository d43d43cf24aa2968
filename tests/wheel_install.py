"""Install Plopp from a wheel, as a user does, so that a test cannot depend on the checkout."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def installed_plopp(home):
    """Install into `home`. Return a function that runs `plopp` there and returns its output."""
    library = home / "library"
    build = "hatchling", "build", "--target=wheel", f"--directory={home}"
    subprocess.run([sys.executable, "-m", *build], cwd=ROOT, check=True, capture_output=True)
    install = "pip", "install", "--no-deps", "--no-index", "--no-compile", f"--target={library}"
    subprocess.run(
        [sys.executable, "-m", *install, *home.glob("*.whl")], check=True, capture_output=True
    )

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(library)}  # hides the editable install
        command = [library / "bin/plopp", *arguments]
        return subprocess.check_output(command, cwd=home, env=environment, text=True)

    return run
