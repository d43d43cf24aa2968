"""The static web site: a front page to play on, and the notebooks in JupyterLite."""
