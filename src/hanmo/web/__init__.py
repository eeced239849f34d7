"""The studio: a local web page over the Python API. It keeps its users' work."""
