"""hanmo: a complete Chinese font in your own hand, from two dozen characters."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hanmo.core.errors import HanmoError

if TYPE_CHECKING:
    from hanmo.api.beautifying import BeautifyReport, beautify
    from hanmo.api.evaluation import Evaluation, evaluate
    from hanmo.api.font_work import FontReport
    from hanmo.api.learning import HandReport, learn
    from hanmo.api.picking import PickReport, pick
    from hanmo.api.reading import ReadReport, read
    from hanmo.api.templates import TemplateReport, template
    from hanmo.api.training import RunReport, train
    from hanmo.api.tutoring import TutorReport, tutor
    from hanmo.api.typefaces import font
    from hanmo.api.writing import PageReport, write

_MODULES = {
    "tutoring": ("TutorReport", "tutor"),
    "beautifying": ("BeautifyReport", "beautify"),
    "evaluation": ("Evaluation", "evaluate"),
    "learning": ("HandReport", "learn"),
    "picking": ("PickReport", "pick"),
    "reading": ("ReadReport", "read"),
    "templates": ("TemplateReport", "template"),
    "training": ("RunReport", "train"),
    "typefaces": ("font",),
    "font_work": ("FontReport",),
    "writing": ("PageReport", "write"),
}
__all__ = [
    "BeautifyReport",
    "Evaluation",
    "FontReport",
    "HandReport",
    "HanmoError",
    "PageReport",
    "PickReport",
    "ReadReport",
    "RunReport",
    "TemplateReport",
    "TutorReport",
    "beautify",
    "evaluate",
    "font",
    "learn",
    "pick",
    "read",
    "template",
    "train",
    "tutor",
    "write",
]


def __getattr__(name: str) -> Any:
    """Load only what a function needs, and on first use, so that `import hanmo` is instant."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"hanmo.api.{module}"), name)
    raise AttributeError(f"module 'hanmo' has no attribute {name!r}")
