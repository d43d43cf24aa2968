"""The static site: a table with no Jupyter around it, and the notebooks in JupyterLite."""
