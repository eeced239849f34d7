"""hanmo: a complete Chinese font in your own hand, from two dozen characters."""

from typing import TYPE_CHECKING, Any

from hanmo.core.errors import HanmoError

if TYPE_CHECKING:
    from hanmo.api import (
        Evaluation,
        FontReport,
        HandReport,
        ReadReport,
        RunReport,
        TemplateReport,
        evaluate,
        font,
        learn,
        read,
        template,
        train,
    )

__all__ = [
    "Evaluation",
    "FontReport",
    "HandReport",
    "HanmoError",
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


def __getattr__(name: str) -> Any:
    """Load the numerical libraries on first use, so that `import hanmo` is instant."""
    if name not in __all__:
        raise AttributeError(f"module 'hanmo' has no attribute {name!r}")
    from hanmo import api

    return getattr(api, name)
