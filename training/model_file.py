"""Writes fitted weights as a CRFsuite model: the library lays out the file, and the weights are then filled in."""

import struct
from pathlib import Path
from random import Random

import numpy as np
import pycrfsuite

from training.fitting import Data, Weights

_FEATURES_OFFSET = struct.Struct("<28xI")  # In the file's header.
_CHUNK = struct.Struct("<8xI")  # The number of features, after the chunk's name and size.
_FEATURE = struct.Struct("<IIId")  # Whether it is a transition, the source, the target label and the weight.


def write_model(path: Path, data: Data, states: Weights, transitions: Weights) -> None:
    random, size = Random(0), len(data.labels)
    trainer = pycrfsuite.Trainer("lbfgs", {"max_iterations": 1, "feature.possible_transitions": True}, verbose=False)
    for label, column in zip(data.labels, states.T, strict=True):  # One step on these leaves no weight at zero.
        trainer.append([{data.features[row]: random.uniform(1, 2) for row in np.flatnonzero(column)}], [label])
    trainer.append([{}] * (size + 1), [*data.labels, data.labels[0]])
    unfinished = path.with_suffix(".tmp")
    trainer.train(str(unfinished))
    features = list(dict.fromkeys(np.nonzero(states.T)[1]))  # The library numbers them as it first meets them.
    content = bytearray(unfinished.read_bytes())
    (offset,) = _FEATURES_OFFSET.unpack_from(content)
    (count,) = _CHUNK.unpack_from(content, offset)
    assert count == np.count_nonzero(states) + size * size
    for place in range(offset + _CHUNK.size, offset + _CHUNK.size + count * _FEATURE.size, _FEATURE.size):
        moves, source, target, _ = _FEATURE.unpack_from(content, place)
        weight = transitions[source, target] if moves else states[features[source], target]
        _FEATURE.pack_into(content, place, moves, source, target, weight)
    unfinished.write_bytes(content)
    unfinished.replace(path)
