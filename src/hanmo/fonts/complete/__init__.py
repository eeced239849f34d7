"""Add glyphs to a designer's font, and leave what it had as it was."""
