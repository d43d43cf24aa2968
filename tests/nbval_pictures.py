"""A pytest plugin that cleans new outputs like the stored ones before nbval compares them."""

from nbval.plugin import IPyNbCell
from refresh_notebooks import stable_outputs


def pytest_configure():
    compare = IPyNbCell.compare_outputs
    IPyNbCell.compare_outputs = lambda cell, fresh, stored: compare(
        cell, stable_outputs(fresh), stored
    )
