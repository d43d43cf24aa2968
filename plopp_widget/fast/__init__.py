"""The rules on bits, compiled by Numba where it is installed."""
