"""The support graph as SVG: one drawing for reports, notebooks and the web page."""

from tableilp.explain.drawing.graph import WIDTH, draw, svg_document

__all__ = ["WIDTH", "draw", "svg_document"]
