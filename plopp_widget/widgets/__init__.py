"""The Jupyter widgets, made with anywidget: the table and the flood-fill explorer."""
