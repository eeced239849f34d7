"""What characters are: their standard strokes, stroke types and sets."""
