"""The functions that users call. Each joins the layers below it."""

from hanmo.api.hands import HandReport, learn
from hanmo.api.typefaces import FontReport, font

__all__ = ["FontReport", "HandReport", "font", "learn"]
