"""Find the strokes of a printed character whose standard form is not known."""
