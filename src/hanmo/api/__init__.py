"""The functions that users call. Each joins the layers below it."""

from hanmo.api.evaluation import Evaluation, evaluate
from hanmo.api.hands import HandReport, learn
from hanmo.api.reading import ReadReport, read
from hanmo.api.templates import TemplateReport, template
from hanmo.api.training import RunReport, train
from hanmo.api.typefaces import FontReport, font

__all__ = [
    "Evaluation",
    "FontReport",
    "HandReport",
    "ReadReport",
    "RunReport",
    "TemplateReport",
    "evaluate",
    "font",
    "learn",
    "read",
    "template",
    "train",
]
