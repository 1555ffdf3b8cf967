"""The server: a page, a JSON API and the aristo-mini protocol. It needs the `serve` extra."""
