"""SGCE-Font and its baselines: networks, losses and one trainer.

Images are (batch, channels, rows, columns) tensors, from -1 for ink to 1 for paper.
"""
