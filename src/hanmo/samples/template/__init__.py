"""Printable sheets that ask for characters, and describe themselves to the reader."""
