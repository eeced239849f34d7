"""hanmo: a complete Chinese font in your own hand, from two dozen characters."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hanmo.core.errors import HanmoError

if TYPE_CHECKING:
    from hanmo.api.evaluation import Evaluation, evaluate
    from hanmo.api.font_work import FontReport
    from hanmo.api.learning import HandReport, learn
    from hanmo.api.picking import PickReport, pick
    from hanmo.api.reading import ReadReport, read
    from hanmo.api.surveys import SurveyReport, SurveyScores, score_survey, survey
    from hanmo.api.templates import TemplateReport, template
    from hanmo.api.training import RunReport, train
    from hanmo.api.typefaces import font
    from hanmo.api.verification import Verification, verify
    from hanmo.api.writing import PageReport, write

_MODULES = {
    "surveys": ("SurveyReport", "SurveyScores", "score_survey", "survey"),
    "verification": ("Verification", "verify"),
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
    "Evaluation",
    "FontReport",
    "HandReport",
    "HanmoError",
    "PageReport",
    "PickReport",
    "ReadReport",
    "RunReport",
    "SurveyReport",
    "SurveyScores",
    "TemplateReport",
    "Verification",
    "evaluate",
    "font",
    "learn",
    "pick",
    "read",
    "score_survey",
    "survey",
    "template",
    "train",
    "verify",
    "write",
]


def __getattr__(name: str) -> Any:
    """Load only what a function needs, and on first use, so that `import hanmo` is instant."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"hanmo.api.{module}"), name)
    raise AttributeError(f"module 'hanmo' has no attribute {name!r}")
