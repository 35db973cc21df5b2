"""The model runner, against the textbook formulas on a small random model."""

from itertools import product

import numpy as np
import pytest

from cvformat.extract.network import Network, Weights

FEATURES, LABELS, WIDTH, MEMORY = list("abcde"), ["x", "y", "z"], 4, 3
SHAPES = [(6, WIDTH), (2, WIDTH, 4 * MEMORY), (2, 1, 4 * MEMORY), (2, MEMORY, 4 * MEMORY)]
SHAPES += [(WIDTH + 2 * MEMORY, MEMORY), (MEMORY,), (MEMORY, 3), (3, 3)]
SEQUENCES = [[["a"], ["b", "c"]], [], [["e", "unknown"]], [["a", "d"], ["c"], ["b"], ["e", "a"], ["d"]]]


def random_weights(seed):
    random = np.random.default_rng(seed)
    weights = Weights(*(random.normal(size=shape).astype(np.float32) for shape in SHAPES))
    weights.vectors[0] = 0
    return weights


def lstm(vectors, entry, bias, loop):
    state = cell = np.zeros(MEMORY)
    for vector in vectors:
        *gates, new = np.split(vector @ entry + bias[0] + state @ loop, 4)
        opened, kept, shown = (1 / (1 + np.exp(-gate)) for gate in gates)
        cell = kept * cell + opened * np.tanh(new)
        yield (state := shown * np.tanh(cell))


def path_weights(sequence, weights):
    vectors = [sum(weights.vectors[FEATURES.index(name) + 1] for name in item if name in FEATURES) for item in sequence]
    forward = lstm(vectors, weights.entry[0], weights.entry_bias[0], weights.loop[0])
    backward = list(lstm(vectors[::-1], weights.entry[1], weights.entry_bias[1], weights.loop[1]))[::-1]
    hidden = np.hstack([vectors, list(forward), backward]) @ weights.hidden + weights.hidden_bias
    scores = np.maximum(hidden, 0) @ weights.out
    return {
        path: np.exp(scores[range(len(path)), path].sum() + weights.moves[path[:-1], path[1:]].sum())
        for path in product(range(len(LABELS)), repeat=len(sequence))
    }


@pytest.mark.parametrize("seed", range(8))
def test_sequences_side_by_side_get_what_trying_every_path_gives(seed):
    weights = random_weights(seed)
    for sequence, found in zip(SEQUENCES, Network(FEATURES, LABELS, weights).label(SEQUENCES), strict=True):
        paths = path_weights(sequence, weights) if sequence else {(): 1}
        assert found.labels == [LABELS[index] for index in max(paths, key=paths.get)]
        for place in range(len(sequence)):
            chance = sum(weight for path, weight in paths.items() if path[place] == 1) / sum(paths.values())
            assert found.chances_of(["y"] * len(sequence))[place] == pytest.approx(chance, abs=1e-4)
