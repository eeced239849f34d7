from collections.abc import Iterator
from contextlib import contextmanager

from hanmo.core.errors import HanmoError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the imports that one of the package's extras provides for."""
    try:
        yield
    except ImportError as error:
        raise HanmoError(
            f"This needs the {extra} extra ({error}); "
            f'in hanmo\'s folder, run pip install ".[{extra}]".'
        ) from error
