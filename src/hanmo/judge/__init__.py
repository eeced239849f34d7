"""Measure how close generated characters come to true ones."""
