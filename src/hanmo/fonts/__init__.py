"""Turn glyphs into font files."""
