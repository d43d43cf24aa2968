"""The logic of a table: a page sends it requests and draws its view. It uses no widget library.

`table.py` holds the state, `dispatch.py` lists the requests, and `view.py` builds the view.
"""
