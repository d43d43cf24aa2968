"""The notebooks: a Markdown source for each, and the code that makes .ipynb files from them."""
