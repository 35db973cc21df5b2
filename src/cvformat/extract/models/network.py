"""Running the networks with ONNX Runtime. Nothing is loaded before it is needed, and nothing is downloaded."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
FOLDER = Path(__file__).parent


@cache
def session(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Entries are short, so more threads would only spin; folders use processes.
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(FOLDER / f"{name}.onnx", options, providers=["CPUExecutionProvider"])


@cache
def _embeddings() -> tuple[NDArray[np.int8], Floats]:
    """The encoder's vector for each word piece, as bytes and a scale. Both networks read them."""
    table = np.load(FOLDER / "embeddings.npy", mmap_mode="r")
    return np.asarray(table["vector"]), np.array(table["scale"])


def word_vectors(pieces: NDArray[np.int64]) -> Floats:
    """The mean of each word's pieces."""
    vectors, scales = _embeddings()
    weights = (scales[pieces] / (pieces > 0).sum(-1, keepdims=True)).astype(np.float32)
    result: Floats = np.matmul(weights[:, None], vectors[pieces].astype(np.float32))[:, 0]
    return result


def softmax(scores: NDArray[Any]) -> Floats:
    """Probabilities along the last axis."""
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    result: Floats = weights / weights.sum(-1, keepdims=True)
    return result
