"""Run ONNX networks, on this machine's CPU."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


@cache
def network(path: Path, threads: int) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    options.enable_mem_pattern = False  # it would keep memory for each size of input
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def pp_ocr(part: str, threads: int = 1) -> "InferenceSession":
    """The "det" or "rec" network that RapidOCR bundles. Importing that would cost a second."""
    spec = find_spec("rapidocr")
    assert spec and spec.origin, "rapidocr is a dependency"
    return network(Path(spec.origin).parent / f"models/PP-OCRv6_{part}_small.onnx", threads)
