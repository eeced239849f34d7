"""Photos of handwritten pages with known truth, to train, measure and test the page reader."""
