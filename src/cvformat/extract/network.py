"""Runs a trained sequence model: summed feature vectors, an LSTM in each direction, and a CRF on top."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Features = Sequence[Sequence[str]]  # Of each item of one sequence.

_BATCH = 3000  # Items. Larger batches only cost memory.


class Weights(NamedTuple):
    """A model's file holds its features, its labels and then these, each as a NumPy array."""

    vectors: Array  # A row a feature, after a row of zeros for unknown ones.
    entry: Array  # For each direction, from an item's vector to the LSTM's gates: input, forget, output, cell.
    entry_bias: Array
    loop: Array  # For each direction, from the LSTM's state to its gates.
    hidden: Array  # From the vector and both states.
    hidden_bias: Array
    out: Array
    moves: Array  # From a label to the next.


class Labelling(NamedTuple):
    labels: list[str]
    chances: Array  # A row an item, a column a label.
    columns: dict[str, int]

    def chances_of(self, labels: list[str]) -> list[float]:
        """The probability that each item has the label given for it."""
        chances: list[float] = self.chances[np.arange(len(labels)), [self.columns[label] for label in labels]].tolist()
        return chances


@cache
def network(path: Path) -> "Network":
    with path.open("rb") as file:
        features, labels = (np.load(file).tobytes().decode().split("\0") for _ in range(2))
        vectors, *others = (np.load(file) for _ in Weights._fields)
    return Network(features, labels, Weights(vectors, *(array.astype(np.float32) for array in others)))


class Network:
    """Many sequences are labelled side by side, longest first, as NumPy's cost is mostly by the call.

    So the rows of its arrays are all first items, then all second items and so on; `steps` has each such slice.
    """

    def __init__(self, features: list[str], labels: list[str], weights: Weights) -> None:
        self.rows = dict(zip(features, range(1, len(features) + 1), strict=True))
        self.labels, self.columns = labels, {label: index for index, label in enumerate(labels)}
        halves = np.repeat(
            np.array([0.5, 0.5, 0.5, 1], np.float32), weights.loop.shape[1]
        )  # A sigmoid is a tanh, scaled.
        self.weights = weights._replace(
            entry=weights.entry * halves, entry_bias=weights.entry_bias * halves, loop=weights.loop * halves
        )

    def label(self, sequences: Sequence[Features]) -> list[Labelling]:
        """The likeliest labels of each sequence, and the probability of every label at every item."""
        results = [Labelling([], np.zeros(0), self.columns)] * len(sequences)
        for batch in _batches([len(sequence) for sequence in sequences]):
            for index, result in zip(batch, self._label([sequences[index] for index in batch]), strict=True):
                results[index] = result
        return results

    def _label(self, sequences: list[Features]) -> Iterator[Labelling]:
        lengths = np.array([len(sequence) for sequence in sequences])
        ends = np.cumsum(lengths)
        places, owners = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
        orders = np.stack([(ends - lengths)[owners] + places, ends[owners] - 1 - places])  # Forwards and backwards.
        cuts = np.cumsum(np.bincount(places)).tolist()
        steps = list(map(slice, [0, *cuts], cuts))
        scores = self._scores(self._vectors(list(chain.from_iterable(sequences))), orders, steps)
        chances = _marginals(scores, self.weights.moves, orders, steps)
        best = chances.argmax(axis=1)
        for start, end in zip((ends - lengths).tolist(), ends.tolist(), strict=True):
            sure = chances[start:end].max(axis=1).min() > _SURE
            path = best[start:end].tolist() if sure else _best_path(scores[start:end], self.weights.moves)
            yield Labelling([self.labels[index] for index in path], chances[start:end], self.columns)

    def _vectors(self, items: list[Sequence[str]]) -> Array:
        counts = np.fromiter(map(len, items), np.intp, len(items))
        rows = np.zeros((len(items), counts.max()), np.intp)
        known = map(self.rows.get, chain.from_iterable(items), repeat(0))
        rows[np.arange(rows.shape[1]) < counts[:, None]] = np.fromiter(known, np.intp, counts.sum())
        used, rows = np.unique(rows, return_inverse=True)
        vectors = self.weights.vectors[used].astype(np.float32)
        return np.asarray(sum(vectors[column] for column in rows.reshape(len(items), -1).T))

    def _scores(self, vectors: Array, orders: Array, steps: list[slice]) -> Array:
        weights, size = self.weights, self.weights.loop.shape[1]
        entering = vectors[orders] @ weights.entry
        entering += weights.entry_bias
        state, cell = np.zeros((2, 2, steps[0].stop, size), np.float32)
        states = np.empty((2, len(vectors), size), np.float32)
        for step in steps:
            width = step.stop - step.start
            gates = state[:, :width] @ weights.loop
            gates += entering[:, step]
            np.tanh(gates, out=gates)
            opened = gates[..., : 3 * size] * 0.5 + 0.5
            cell = opened[..., size : 2 * size] * cell[:, :width] + opened[..., :size] * gates[..., 3 * size :]
            state = states[:, step] = opened[..., 2 * size :] * np.tanh(cell)
        hidden = np.hstack([vectors, *_in_order(states, orders)]) @ weights.hidden + weights.hidden_bias
        return np.asarray(np.maximum(hidden, 0) @ weights.out)


_SURE = 0.8  # Where each item's likeliest label has this chance, those labels are taken for the likeliest path.


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    batch, size = [], 0
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if lengths[index]:
            batch.append(index)
            size += lengths[index]
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _in_order(both: Array, orders: Array) -> Array:
    """The rows of each direction, sequence by sequence again."""
    result = np.empty_like(both)
    result[0, orders[0]], result[1, orders[1]] = both
    return result


def _marginals(scores: Array, moves: Array, orders: Array, steps: list[slice]) -> Array:
    """The forward-backward algorithm, with both directions in one pass."""
    own = np.exp((scores - scores.max(axis=1, keepdims=True)).astype(np.float64))
    ordered, ways = own[orders], np.exp(np.stack([moves, moves.T]).astype(np.float64))
    reach = np.ones_like(ordered)
    for before, step in pairwise(steps):
        last = slice(before.start, before.start + step.stop - step.start)
        flow = (reach[:, last] * ordered[:, last]) @ ways
        reach[:, step] = flow / flow.sum(axis=2, keepdims=True)
    forward, backward = _in_order(reach, orders)
    chances = forward * own * backward
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _best_path(scores: Array, moves: Array) -> list[int]:
    """Viterbi's algorithm."""
    best = scores.copy()
    for index in range(1, len(best)):
        best[index] += (best[index - 1, :, None] + moves).max(axis=0)
    path = [int(best[-1].argmax())]
    for row in best[-2::-1]:
        path.append(int((row + moves[:, path[-1]]).argmax()))
    return path[::-1]
