"""Fits the weights that `cvformat.extract.network` runs."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn

from cvformat.extract.network import Array, Weights

Sequence = tuple[list[list[str]], list[str]]  # Each item's features, and its label.

WORD_FEATURES = ("w=", "x=")
WORD_DROPOUT = 0.3


@dataclass(frozen=True, kw_only=True)
class Plan:
    least: int  # Features that fewer items have are left out.
    width: int  # Of a feature's vector.
    memory: int  # Of the LSTM, in each direction.
    dropout: float  # The share of features that an item goes without in one step.
    epochs: int
    batch: int  # Items.
    rate: float = 0.004


@dataclass(frozen=True)
class Data:
    features: list[str]
    labels: list[str]
    items: csr_array  # A row an item, a column a feature.
    answers: Array
    starts: Array  # Each sequence's first item, and then the end.


def encode(sequences: Iterable[Sequence], least: int) -> Data:
    features: dict[str, int] = defaultdict(count().__next__)
    labels: dict[str, int] = defaultdict(count().__next__)
    columns, row_ends, answers, starts = array("i"), array("i", [0]), array("i"), [0]
    for rows, names in sequences:
        for row in rows:
            columns.extend(map(features.__getitem__, row))
            row_ends.append(len(columns))
        answers.extend(map(labels.__getitem__, names))
        starts += [len(answers)] if rows else []
    items = csr_array((np.ones(len(columns), np.float32), np.array(columns), np.array(row_ends)))
    kept = np.flatnonzero(np.bincount(items.indices) >= least)
    names = list(features)
    return Data([names[index] for index in kept], list(labels), items[:, kept], np.array(answers), np.array(starts))


class Layers(nn.Module):
    """All that follows the sum of an item's feature vectors."""

    def __init__(self, plan: Plan, labels: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(plan.width, plan.memory, bidirectional=True)
        self.hidden = nn.Linear(plan.width + 2 * plan.memory, plan.memory)
        self.out = nn.Linear(plan.memory, labels, bias=False)
        self.moves = nn.Parameter(torch.zeros(labels, labels))

    def forward(self, vectors: Tensor, answers: Tensor) -> Tensor:
        """Minus the log-likelihood of the answers. The first axis is the place, and the second the sequence."""
        states = _thinned(self.lstm(_thinned(vectors))[0])
        scores = self.out(self.hidden(torch.cat([vectors, states], 2)).relu()).log_softmax(2)
        own, ways = scores.double().exp().unbind(), self.moves.double().exp()
        reach, totals = own[0], []
        for chances in own[1:]:
            totals.append(reach.sum(1, keepdim=True))
            reach = (reach / totals[-1]) @ ways * chances
        every_path = torch.stack([*totals, reach.sum(1, keepdim=True)]).log().sum()
        return every_path - scores.gather(2, answers[..., None]).sum() - self.moves[answers[:-1], answers[1:]].sum()


def _thinned(values: Tensor, share: float = 0.15) -> Tensor:
    """Dropout of the same units all along a sequence."""
    return values * ((torch.rand(values.shape[1:]) > share) / (1 - share))


def _batches(data: Data, size: int, random: np.random.Generator) -> Iterator[Array]:
    """The indices of items, by place and sequence. A batch's sequences are equally long, and so need no padding."""
    lengths = np.diff(data.starts)
    for length in np.unique(lengths):
        starts = random.permutation(data.starts[:-1][lengths == length])
        for part in np.array_split(starts, min(len(starts), -(-len(starts) * length // size))):
            yield part + np.arange(length)[:, None]


def fit(data: Data, plan: Plan, seed: int) -> Weights:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # More would add up in another order each time.
    torch.set_flush_denormal(True)
    random = np.random.default_rng(seed)
    table = nn.Parameter(torch.randn(len(data.features), plan.width) * 0.03)
    layers = Layers(plan, len(data.labels))
    optimiser = torch.optim.AdamW([table, *layers.parameters()], betas=(0.9, 0.99), weight_decay=0.05, fused=True)
    table.grad = torch.zeros_like(table)
    dropouts = np.float32([WORD_DROPOUT if name.startswith(WORD_FEATURES) else plan.dropout for name in data.features])
    epochs = [list(_batches(data, plan.batch, random)) for _ in range(plan.epochs)]
    batches = [epoch[index] for epoch in epochs for index in random.permutation(len(epoch))]
    for step, batch in enumerate(batches):
        items = data.items[batch.ravel()]
        dropout = dropouts[items.indices]
        items.data = (random.random(items.nnz, np.float32) > dropout) / (1 - dropout)
        vectors = torch.from_numpy(items @ table.detach().numpy()).requires_grad_()
        layers.zero_grad()
        loss = layers(vectors.view(*batch.shape, -1), torch.from_numpy(data.answers[batch]).long())
        (loss / plan.batch).backward()
        table.grad = torch.from_numpy(items.T @ vectors.grad.numpy())
        nn.utils.clip_grad_norm_(layers.parameters(), 1.0)
        optimiser.param_groups[0]["lr"] = plan.rate * min(step / 100, 1 - step / len(batches))
        optimiser.step()
    return _weights(table, layers)


@torch.no_grad()
def _weights(table: Tensor, layers: Layers) -> Weights:
    def gates(name: str) -> Tensor:
        both = torch.stack([getattr(layers.lstm, f"{name}_l0{way}") for way in ("", "_reverse")])
        entry, forget, cell, out = both.view(2, len(both[0]), -1).transpose(1, 2).chunk(4, 2)
        return torch.cat([entry, forget, out, cell], 2)

    vectors = torch.cat([torch.zeros_like(table[:1]), table])
    lstm = gates("weight_ih"), gates("bias_ih") + gates("bias_hh"), gates("weight_hh")
    tensors = vectors, *lstm, layers.hidden.weight.T, layers.hidden.bias, layers.out.weight.T, layers.moves
    return Weights(*(tensor.detach().half().contiguous().numpy() for tensor in tensors))


def write_model(path: Path, data: Data, weights: Weights) -> None:
    names = [np.frombuffer("\0".join(each).encode(), np.uint8) for each in (data.features, data.labels)]
    with path.open("wb") as file:
        for each in (*names, *weights):
            np.save(file, each)
