"""Fits the weights of a linear-chain CRF, with Adam and feature dropout.

CRFsuite runs the model, but its own optimisers lean on single words, and read new CVs and references less well.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Sequence = tuple[list[list[str]], list[str]]  # Each token's features, and its label.
Weights = NDArray[np.float32]

WORD_FEATURES = ("w=", "-w=", "+w=", "x=")
WORD_DROPOUT = 0.3
BATCH = 96
RATE = 0.007
MOST_WEIGHTS = 225_000  # At 24 bytes each, these, the splitter and the lexicon stay under 10 MB.
EPSILON = 1e-3
PRUNED_AT = 0.6  # The share of the training after which only the largest weights go on.


@dataclass(frozen=True)
class Data:
    features: list[str]
    labels: list[str]
    tokens: csr_array  # A row a token, a column a feature.
    answers: NDArray[np.int32]
    starts: NDArray[np.int64]  # Each sequence's first token, and then the end.


def encode(sequences: Iterable[Sequence], least: int) -> Data:
    """The sequences as a matrix, without the features that fewer than `least` items have."""
    features: dict[str, int] = defaultdict(count().__next__)
    labels: dict[str, int] = defaultdict(count().__next__)
    columns, row_ends, answers, starts = array("i"), array("i", [0]), array("i"), [0]
    for rows, names in sequences:
        for row in rows:
            columns.extend(map(features.__getitem__, row))
            row_ends.append(len(columns))
        answers.extend(map(labels.__getitem__, names))
        starts += [len(answers)] if rows else []
    tokens = csr_array((np.ones(len(columns), np.float32), np.array(columns), np.array(row_ends)))
    kept = np.flatnonzero(np.bincount(tokens.indices) >= least)
    names = list(features)
    return Data([names[index] for index in kept], list(labels), tokens[:, kept], np.array(answers), np.array(starts))


class Adam:
    """Adam without momentum, so that a step touches only the rows that its batch has used."""

    def __init__(self, rows: int, columns: int) -> None:
        self.weights, self._square = np.zeros((2, rows, columns), np.float32)
        self._last = np.zeros(rows, np.float32)
        self._steps = 0
        self.alive = np.ones((rows, columns), np.float32)

    def step(self, rows: NDArray[np.int64], gradient: Weights, rate: float) -> None:
        self._steps += 1
        idle = (self._steps - self._last[rows])[:, None]
        self._last[rows] = self._steps
        square = self._square[rows] = self._square[rows] * np.float32(0.999) ** idle + 0.001 * gradient**2
        self.weights[rows] -= (
            rate * self.alive[rows] * gradient / (np.sqrt(square / (1 - 0.999**self._steps)) + EPSILON)
        )

    def prune(self, kept: int) -> None:
        """Keeps the weights that matter most: the large ones, of features that often decide."""
        kept = min(kept, self.weights.size)
        use = np.abs(self.weights) * self._square**0.125
        self.alive = (use > np.partition(use, -kept, axis=None)[-kept]).astype(np.float32)
        self.weights *= self.alive


def fit(data: Data, epochs: int, seed: int, dropout: float) -> tuple[Weights, Weights]:
    """The weights from features to labels, and from labels to the next label."""
    random, size = np.random.default_rng(seed), len(data.labels)
    states, transitions = Adam(len(data.features), size), Adam(size, size)
    chances = np.array(
        [WORD_DROPOUT if name.startswith(WORD_FEATURES) else dropout for name in data.features], np.float32
    )
    lengths = np.diff(data.starts)
    batches = []
    for _ in range(epochs):
        order = np.argsort(-lengths * random.uniform(0.6, 1.4, len(lengths)))  # Like lengths together, for speed.
        batches += [order[start : start + BATCH] for start in random.permutation(range(0, len(order), BATCH))]
    for step, batch in enumerate(batches):
        if step == int(PRUNED_AT * len(batches)):
            states.prune(MOST_WEIGHTS)
        batch = batch[np.argsort(-lengths[batch], kind="stable")]
        places = [data.starts[batch[lengths[batch] > place]] + place for place in range(lengths[batch[0]])]
        indices = np.concatenate(places)
        tokens = data.tokens[indices]
        chance = chances[tokens.indices]
        values = (random.random(tokens.nnz, np.float32) > chance) / (1 - chance)
        used = np.flatnonzero(present := np.bincount(tokens.indices, minlength=len(chances)) > 0)
        tokens = csr_array((values, (np.cumsum(present) - 1)[tokens.indices], tokens.indptr))
        by_token, by_pair = _gradients(
            tokens @ states.weights[used], transitions.weights, data.answers[indices], list(map(len, places))
        )
        rate = RATE * (1 - step / len(batches))
        states.step(used, tokens.T @ by_token, rate)
        transitions.step(np.arange(size), by_pair, rate)
    return states.weights, transitions.weights


def _gradients(
    scores: Weights, transitions: Weights, answers: NDArray[np.int32], widths: list[int]
) -> tuple[Weights, Weights]:
    """Expected minus observed labels and label pairs, by the forward-backward algorithm.

    The rows are all first tokens, then all second tokens and so on, longest sequence first; `widths` counts each.
    """
    cuts = np.cumsum(widths)[:-1]
    states = np.split(np.exp((scores - scores.max(axis=1, keepdims=True)).astype(np.float64)), cuts)
    moves, labels = np.exp(transitions.astype(np.float64)), np.split(answers, cuts)
    forward: list[NDArray[np.float64]] = []
    for state in states:
        reach = state * (forward[-1][: len(state)] @ moves) if forward else state
        forward.append(reach / reach.sum(axis=1, keepdims=True))
    marginals, pairs = [each.copy() for each in forward], np.zeros_like(moves)
    for place in range(len(states) - 1, 0, -1):
        before = forward[place - 1][: widths[place]]
        ratio = marginals[place] / (before @ moves)
        pairs += before.T @ ratio
        marginals[place - 1][: widths[place]] = before * (ratio @ moves.T)
    pairs *= moves
    for first, second in pairwise(labels):
        np.subtract.at(pairs, (first[: len(second)], second), 1)
    by_token = np.concatenate(marginals)
    by_token[np.arange(len(answers)), answers] -= 1
    return by_token.astype(np.float32), pairs.astype(np.float32)
