"""Turn whatever people bring into labelled samples."""
