"""The logic of a room, in which people play on their own devices. It uses no web library.

`state.py` holds the guests and the tables, and `store.py` keeps them on disk. `requests.py` lists
what a page may ask, `views.py` builds what a page may see, and `hub.py` connects the two.
"""
