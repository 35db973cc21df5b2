"""The network for fields: the pretrained encoder over words, with heads for spans, name parts, category and status."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from cvformat.extract.fields.reading import FIELDS, NAME_PARTS
from cvformat.extract.fields.spans import INSIDE
from cvformat.extract.models.words import COLUMN, FEATURES, OFFSETS
from cvformat.extract.structure.entry import CATEGORIES, STATUSES
from training.networks.encoder import HEADS, LAYERS, WIDTH, pretrained, word_vectors
from training.networks.targets import UNKNOWN, Encoded

# The share of entries that go without a feature, as real ones lack what the generator always has.
_DROPPED = {"venue": 0.35, "uses": 0.15, "owner": 0.2, "share": 0.1, "pair share": 0.1, "phrase": 0.08, "meaning": 0.08}


class Layer(nn.Module):
    """One of BERT's layers, with its three projections as one."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.projections, self.mixing = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, 1e-12), nn.LayerNorm(WIDTH, 1e-12)
        sources = {
            "projections": [f"attention.self.{name}" for name in ("query", "key", "value")],
            "mixing": ["attention.output.dense"], "first_norm": ["attention.output.LayerNorm"],
            "up": ["intermediate.dense"], "down": ["output.dense"], "second_norm": ["output.LayerNorm"],
        }  # fmt: skip
        self.load_state_dict({
            f"{name}.{kind}": torch.cat([pretrained()[f"encoder.layer.{number}.{each}.{kind}"] for each in parts])
            for name, parts in sources.items() for kind in ("weight", "bias")
        })  # fmt: skip

    def forward(self, states: Tensor, padding: Tensor | None) -> Tensor:
        query, key, value = (
            self.projections(states).unflatten(-1, (3, HEADS, WIDTH // HEADS)).permute(2, 0, 3, 1, 4).unbind()
        )
        scores = (query * (WIDTH // HEADS) ** -0.5) @ key.transpose(-1, -2)
        attended = (scores if padding is None else scores + padding).softmax(-1) @ value
        states = self.first_norm(states + self.mixing(attended.transpose(1, 2).flatten(2)))
        return self.second_norm(states + self.down(functional.gelu(self.up(states))))


class FieldNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        weights = pretrained()
        self.features = nn.EmbeddingBag(sum(FEATURES.values()), WIDTH, mode="sum")
        nn.init.normal_(self.features.weight, std=0.004)
        positions = (
            weights["embeddings.position_embeddings.weight"] + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.register_buffer("positions", positions)
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.norm.load_state_dict({kind: weights[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")})
        self.layers = nn.ModuleList(map(Layer, range(LAYERS)))
        self.words = nn.Linear(WIDTH, 3 * len(FIELDS) + len(NAME_PARTS))  # For each field: first word, last, inside.
        # A short way from the features to the scores, since the layers make too little of punctuation.
        self.direct = nn.EmbeddingBag(sum(FEATURES.values()), self.words.out_features, mode="sum")
        nn.init.zeros_(self.direct.weight)
        self.whole = nn.Linear(WIDTH, 2 * len(CATEGORIES) + len(STATUSES) + 4)  # Each category: best, acceptable.

    def forward(self, vectors: Tensor, features: Tensor, padding: Tensor | None = None) -> tuple[Tensor, Tensor]:
        def summed(table: nn.EmbeddingBag) -> Tensor:
            if self.training:
                return table(features.flatten(0, 1)).unflatten(0, features.shape[:2])
            return table.weight[features].sum(-2)

        states = self.norm(vectors + summed(self.features) + self.positions[: vectors.shape[1]])
        for layer in self.layers:
            states = layer(states, padding)
        return self.words(states) + 4 * summed(self.direct), self.whole(states[:, 0])


def _padded(rows: list, filler: int) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.from_numpy(row) for row in rows], True, filler).long()


def loss_of(network: FieldNetwork, batch: list[Encoded]) -> Tensor:
    """Summed over the batch's entries. The network's weights are bfloat16."""
    pieces, features = _padded([each.pieces for each in batch], 0), _padded([each.features for each in batch], 0)
    real = pieces[..., 0] > 0
    for name, share in _DROPPED.items():
        features[..., COLUMN[name]] *= torch.rand(len(batch), 1) > share
    owner = features[..., COLUMN["owner"]]  # Some CVs give their owner's name the other way round.
    features[..., COLUMN["owner"]] = torch.where((torch.rand(len(batch), 1) < 0.06) & (owner % 3 > 0), 3 - owner, owner)
    vectors = word_vectors(pieces * (torch.rand(*pieces.shape[:2], 1) > 0.06))
    padding = torch.where(real, 0.0, -1e4)[:, None, None, :]
    words, whole = network(vectors.bfloat16(), features + torch.from_numpy(OFFSETS), padding.bfloat16())
    firsts, lasts, inside, parts = words.float().split([len(FIELDS)] * 3 + [len(NAME_PARTS)], -1)
    best, acceptable, status, coauthors, unbroken = whole.float().split(
        [len(CATEGORIES)] * 2 + [len(STATUSES), 2, 2], -1
    )
    spans = torch.stack([torch.from_numpy(each.spans) for each in batch]).long()
    categories = torch.stack([torch.from_numpy(each.categories) for each in batch])
    settled = (categories == 2).any(-1)

    def choice(scores: Tensor, answers: Tensor) -> Tensor:
        return functional.cross_entropy(scores, answers, ignore_index=UNKNOWN, reduction="sum")

    loss = _span_loss(*(each.transpose(1, 2) for each in (firsts, lasts, inside)), spans, real)
    loss += choice(parts.flatten(0, 1), _padded([each.name_parts for each in batch], UNKNOWN).flatten())
    loss += category_loss(best, categories).sum()
    accepted = functional.binary_cross_entropy_with_logits(acceptable, (categories > 0).float(), reduction="none")
    loss += 0.2 * accepted[settled].sum()
    loss += choice(status, torch.tensor([each.status for each in batch]))
    loss += choice(unbroken, torch.tensor([each.whole for each in batch]))
    return loss + 0.5 * choice(coauthors, torch.tensor([each.coauthors_only for each in batch]))


def category_loss(scores: Tensor, targets: Tensor) -> Tensor:
    """For each row: any acceptable category will do, and the best is a little better."""
    logs = scores.log_softmax(-1)
    any_of = logs.masked_fill(targets == 0, -1e4).logsumexp(-1) * (targets > 0).any(-1)
    return -any_of - 0.2 * (logs * (targets == 2)).sum(-1)


def _span_loss(firsts: Tensor, lasts: Tensor, inside: Tensor, spans: Tensor, real: Tensor) -> Tensor:
    """Each field is one stretch of words or none, scored by its ends and its inside, among all such stretches."""
    total = (INSIDE * inside).cumsum(-1)
    opening, closing = firsts - total + INSIDE * inside, lasts + total
    every = (opening[..., 1:].logcumsumexp(-1) + closing[..., 1:]).masked_fill(~real[:, None, 1:], -1e4).logsumexp(-1)
    every = torch.logaddexp(every, opening[..., 0] + closing[..., 0])
    first, last = spans.clamp(min=0).unbind(-1)
    right = (opening.gather(2, first) + closing.gather(2, last)).masked_fill(spans[..., 0] < 0, -1e4).logsumexp(-1)
    known = spans[:, :, 0, 0] >= 0
    places = torch.arange(real.shape[1])
    within = ((places >= first[..., None]) & (places <= last[..., None]) & (first[..., None] > 0)).any(2)
    each_word = functional.binary_cross_entropy_with_logits(inside, within.float(), reduction="none")
    return ((every - right) * known).sum() + 0.12 * (each_word * known[..., None] * real[:, None]).sum()
