"""What is in a picture of a character: its strokes, and whether they suit its label."""
