"""hanmo: a complete Chinese font in your own hand, from two dozen characters."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hanmo.core.errors import HanmoError

if TYPE_CHECKING:
    from hanmo.api.beautifying import BeautifyReport, beautify
    from hanmo.api.evaluation import Evaluation, evaluate
    from hanmo.api.font_work import FontReport
    from hanmo.api.learning import HandReport, learn
    from hanmo.api.open_hand import OpenHand
    from hanmo.api.picking import PickReport, pick
    from hanmo.api.reading import ReadReport, read
    from hanmo.api.reviewing import Review, review
    from hanmo.api.surveys import SurveyReport, SurveyScores, score_survey, survey
    from hanmo.api.templates import TemplateReport, template
    from hanmo.api.training import RunReport, train
    from hanmo.api.tutoring import TutorReport, tutor
    from hanmo.api.typefaces import font
    from hanmo.api.verification import Verification, verify
    from hanmo.api.writing import PageReport, write
    from hanmo.web.server import studio

_MODULES = {
    "api.open_hand": ("OpenHand",),
    "api.reviewing": ("Review", "review"),
    "web.server": ("studio",),
    "api.tutoring": ("TutorReport", "tutor"),
    "api.beautifying": ("BeautifyReport", "beautify"),
    "api.surveys": ("SurveyReport", "SurveyScores", "score_survey", "survey"),
    "api.verification": ("Verification", "verify"),
    "api.evaluation": ("Evaluation", "evaluate"),
    "api.learning": ("HandReport", "learn"),
    "api.picking": ("PickReport", "pick"),
    "api.reading": ("ReadReport", "read"),
    "api.templates": ("TemplateReport", "template"),
    "api.training": ("RunReport", "train"),
    "api.typefaces": ("font",),
    "api.font_work": ("FontReport",),
    "api.writing": ("PageReport", "write"),
}
__all__ = [
    "BeautifyReport",
    "Evaluation",
    "FontReport",
    "HandReport",
    "HanmoError",
    "OpenHand",
    "PageReport",
    "PickReport",
    "ReadReport",
    "Review",
    "RunReport",
    "SurveyReport",
    "SurveyScores",
    "TemplateReport",
    "TutorReport",
    "Verification",
    "beautify",
    "evaluate",
    "font",
    "learn",
    "pick",
    "read",
    "review",
    "score_survey",
    "studio",
    "survey",
    "template",
    "train",
    "tutor",
    "verify",
    "write",
]


def __getattr__(name: str) -> Any:
    """Load only what a function needs, and on first use, so that `import hanmo` is instant."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"hanmo.{module}"), name)
    raise AttributeError(f"module 'hanmo' has no attribute {name!r}")
