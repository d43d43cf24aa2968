"""A pytest plugin: nbval sees fresh outputs as scripts/refresh_notebooks.py would store them."""

from nbval.plugin import IPyNbCell
from refresh_notebooks import lasting


def pytest_configure():
    compare = IPyNbCell.compare_outputs
    IPyNbCell.compare_outputs = lambda cell, fresh, stored: compare(cell, lasting(fresh), stored)
