"""Set text in glyphs from any engine, and save it as PNG, SVG or PDF."""
