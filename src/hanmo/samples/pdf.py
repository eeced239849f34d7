"""The pages of a PDF, as pictures."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pypdfium2

from hanmo.core.data import Array
from hanmo.core.errors import HanmoError

LONGEST_SIDE = 3508  # A4 at 300 dots to the inch

_lock = threading.Lock()  # PDFium is not thread-safe


def count_pages(data: bytes, source: str) -> int:
    with _opened(data, source) as document:
        return len(document)


def decode_page(data: bytes, source: str, index: int) -> Array:
    """uint8 RGB, with any ink that was added as annotations."""
    with _opened(data, source) as document:
        page = document[index]
        bitmap = page.render(LONGEST_SIDE / max(page.get_size()))
        return np.asarray(bitmap.to_pil().convert("RGB"))


@contextmanager
def _opened(data: bytes, source: str) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _lock, pypdfium2.PdfDocument(data) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise HanmoError(f"{source} is encrypted; save a copy with no password.") from error
        raise HanmoError(f"{source} is damaged or not a PDF; replace or delete it.") from error
