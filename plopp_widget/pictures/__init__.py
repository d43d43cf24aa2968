"""Still pictures of cards, runways and games. They are drawn as SVG, and converted to PDF."""

from . import components as components  # registers the picture of `Rules`
