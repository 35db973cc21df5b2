"""The network for structure: convolutions over a document's words, then a recurrent network over its cells."""

import time
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from cvformat.extract.models.words import COLUMN, FEATURES, OFFSETS
from cvformat.extract.structure.cells import Part
from cvformat.extract.structure.entry import CATEGORIES, STATUSES
from cvformat.extract.structure.layout import LAYOUT, LAYOUT_OFFSETS, Page, page_of
from training.example import LabelledDocument
from training.networks.encoder import WIDTH, word_vectors
from training.networks.fields import category_loss
from training.networks.targets import UNKNOWN, category_targets

_WORD, _CELL, _MEMORY = 96, 160, 112
_MOST_CELLS = 110  # Of a document in one batch. Longer ones lose whole entries.
# Groups of features, and the share of documents that go without each, so that the network can do with any.
_DROPPED_OF_WORDS = {
    ("owner",): 0.3,
    ("venue",): 0.2,
    ("style", "change"): 0.12,
    ("link",): 0.15,
    ("phrase", "meaning"): 0.1,
}
_DROPPED_OF_LAYOUT = {
    ("topic above",): 0.3,
    ("topic", "known", "heading look"): 0.1,
    ("opened", "closed", "box size"): 0.15,
}
_DROPPED_OF_LAYOUT |= {("marker", "counts on"): 0.1, ("gap", "gap change"): 0.2, ("indent", "indent change"): 0.2}
_DROPPED_OF_LAYOUT |= {("level", "size", "size change"): 0.15, ("depth", "depth change"): 0.2, ("start",): 0.05}


class EncodedPage(NamedTuple):
    page: Page
    parts: np.ndarray  # For each cell and part: 0 where it is wrong, 1 where it will do, 2 for the best.
    categories: np.ndarray
    statuses: np.ndarray
    blocks: np.ndarray  # The number of each cell's entry; -1 for a heading.


def encode_page(document: LabelledDocument) -> EncodedPage:
    parts = np.zeros((len(document.cells), len(Part)), np.int8)
    for row, allowed in zip(parts, document.parts, strict=True):
        row[list(allowed)] = 1
        row[allowed[0]] = 2
    best = parts.argmax(1)
    return EncodedPage(
        page_of(document.cells, document.owner),
        parts,
        np.array([category_targets(each) for each in document.categories]),
        np.array([UNKNOWN if each is None else STATUSES.index(each) for each in document.statuses]),
        np.where(best == Part.HEADING, -1, (best <= Part.FIRST).cumsum()),
    )


class StructureNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(WIDTH, _WORD, bias=False)
        self.features = nn.EmbeddingBag(sum(FEATURES.values()), _WORD, mode="sum")
        self.layout = nn.EmbeddingBag(sum(LAYOUT.values()), _CELL, mode="sum")
        for table in (self.features, self.layout):
            nn.init.normal_(table.weight, std=0.05)
        self.convolutions = nn.ModuleList(nn.Linear(3 * _WORD, _WORD) for _ in range(2))
        self.gather, self.norm = nn.Linear(4 * _WORD, _CELL), nn.LayerNorm(_CELL)
        self.memory = nn.LSTM(_CELL, _MEMORY, 2, batch_first=True, bidirectional=True, dropout=0.2)
        self.hidden = nn.Linear(2 * _MEMORY + _CELL, _CELL)
        self.scores = nn.Linear(_CELL, len(Part) + len(CATEGORIES) + len(STATUSES))

    def cells(self, vectors: Tensor, features: Tensor, bounds: Tensor, layout: Tensor) -> Tensor:
        def summed(table: nn.EmbeddingBag, numbers: Tensor) -> Tensor:
            return table(numbers) if self.training else table.weight[numbers].sum(1)

        words = 12 * self.narrow(vectors) + summed(self.features, features)
        for reach, convolution in enumerate(self.convolutions, 1):
            padded = functional.pad(words, (0, 0, reach, reach))
            words = words + convolution(torch.cat((padded[: -2 * reach], words, padded[2 * reach :]), 1)).relu()
        first, end = bounds.unbind(1)
        words = words.float()
        total, near = functional.pad(words.cumsum(0), (0, 0, 1, 0)), torch.minimum(first + 4, end)
        means = [(total[stop] - total[first]) / (stop - first)[:, None] for stop in (near, end)]
        pooled = functional.dropout(torch.cat((words[first], words[end - 1], *means), 1), 0.15, self.training)
        return self.norm(self.gather(pooled).relu() + summed(self.layout, layout))

    def read(self, cells: Tensor) -> Tensor:
        states = torch.cat((self.memory(functional.dropout(cells, 0.2, self.training))[0], cells), -1)
        return self.scores(self.hidden(functional.dropout(states, 0.2, self.training)).relu())

    def forward(self, vectors: Tensor, features: Tensor, bounds: Tensor, layout: Tensor) -> Tensor:
        return self.read(self.cells(vectors, features, bounds, layout)[None])[0]


def _drawn(example: EncodedPage, random: Random) -> EncodedPage:
    """The document with some entries and some features left out."""
    page, blocks = example.page, example.blocks
    share = min(1.0, _MOST_CELLS * random.uniform(0.7, 1.3) / len(blocks))
    chances = np.array([random.random() for _ in range(blocks.max() + 2)])[blocks]
    opens_list = np.isin(blocks, blocks[1:][blocks[:-1] < 0])
    kept = np.flatnonzero((chances < share * np.where(example.statuses >= 0, 1.2, 0.8)) | (blocks < 0) | opens_list)
    kept = kept if share < 1 else np.arange(len(blocks))
    if len(kept) != len(blocks):  # An entry is kept or dropped whole.
        kept = np.flatnonzero(np.isin(blocks, blocks[kept]))
    bounds = page.bounds[kept]
    rows = np.concatenate([np.arange(*pair) for pair in bounds])
    features, layout = page.features[rows], page.layout[kept] + LAYOUT_OFFSETS
    for names, dropped in _DROPPED_OF_WORDS.items():
        features[:, [COLUMN[name] for name in names]] *= random.random() > dropped
    for names, dropped in _DROPPED_OF_LAYOUT.items():
        if random.random() < dropped:
            layout[:, [list(LAYOUT).index(name) for name in names]] = LAYOUT_OFFSETS[1] - 1
    ends = (bounds[:, 1] - bounds[:, 0]).cumsum()
    drawn = Page(page.pieces[rows], features + OFFSETS, np.stack(([0, *ends[:-1]], ends), 1), layout)
    return EncodedPage(drawn, *(each[kept] for each in example[1:]))


def _loss(network: StructureNetwork, batch: list[EncodedPage]) -> Tensor:
    def joined(arrays: list[np.ndarray]) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays))

    pages = [each.page for each in batch]
    starts = np.cumsum([0, *(len(page.pieces) for page in pages)])
    pieces = joined([page.pieces for page in pages])
    with torch.autocast("cpu", torch.bfloat16):
        cells = network.cells(
            word_vectors(pieces * (torch.rand(len(pieces), 1) > 0.15)),
            joined([page.features for page in pages]),
            joined([page.bounds + start for page, start in zip(pages, starts, strict=False)]),
            joined([page.layout for page in pages]),
        )
    lengths = [len(page.bounds) for page in pages]
    read = network.read(nn.utils.rnn.pad_sequence(cells.float().split(lengths), True))
    scores = torch.cat([rows[:length] for rows, length in zip(read, lengths, strict=True)])
    parts, categories, statuses = scores.split([len(Part), len(CATEGORIES), len(STATUSES)], -1)
    logs, answers = parts.log_softmax(-1), joined([each.parts for each in batch])
    loss = -logs.masked_fill(answers == 0, -1e4).logsumexp(-1).sum() - 0.05 * (logs * (answers == 2)).sum()
    targets = joined([each.categories for each in batch])
    published = torch.arange(len(CATEGORIES)) < CATEGORIES.index("software")
    is_work, is_other = (targets[:, published] > 0).any(1), (targets[:, ~published] > 0).any(1)
    sides = torch.stack([categories[:, side].logsumexp(1) for side in (published, ~published)], 1)
    loss += 0.4 * functional.cross_entropy(
        sides, torch.where(is_work ^ is_other, is_other.long(), UNKNOWN), reduction="sum"
    )
    loss += 0.25 * category_loss(categories, targets).sum()
    return loss + 0.25 * functional.cross_entropy(statuses, joined([each.statuses for each in batch]), reduction="sum")


def fit_structure(draw: Callable[[], list[EncodedPage]], passes: int, random: Random) -> StructureNetwork:
    """`draw` gives the documents of one pass."""
    torch.manual_seed(random.randrange(2**31))
    network, began = StructureNetwork().train(), time.process_time()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    for number in range(passes):
        documents = sorted(
            (_drawn(each, random) for each in draw()), key=lambda each: len(each.parts) * random.uniform(0.9, 1.1)
        )
        batches = [documents[start : start + 8] for start in range(0, len(documents), 8)]
        total = 0.0
        for step, batch in enumerate(random.sample(batches, len(batches))):
            done = (number + step / len(batches)) / passes
            optimiser.param_groups[0]["lr"] = 3e-3 * min(0.05 + 30 * done, 1 - done)
            optimiser.zero_grad()
            (loss := _loss(network, batch) / 500).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimiser.step()
            total += loss.item()
        print(
            f"pass {number + 1} of {passes}: loss {total / len(batches):.3f}, {time.process_time() - began:.0f} s",
            flush=True,
        )
    return network.eval()
