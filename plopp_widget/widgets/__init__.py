"""The anywidget classes. Their front ends are built from `js/` into `static/`."""
