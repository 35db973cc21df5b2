"""The pretrained encoder that the networks start from."""

from functools import cache

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, LAYERS = 384, 12, 6


@cache
def pretrained() -> dict[str, torch.Tensor]:
    return load_file(hf_hub_download(ENCODER, "model.safetensors"))


def pieces() -> list[str]:
    with open(hf_hub_download(ENCODER, "vocab.txt"), encoding="utf-8") as file:
        return file.read().split("\n")[:-1]


@cache
def quantised_embeddings() -> tuple[torch.Tensor, torch.Tensor]:
    """The word pieces' vectors as they ship: bytes, and a scale for each. Piece 0 fills empty places."""
    table = pretrained()["embeddings.word_embeddings.weight"]
    scales = table.abs().amax(1) / 127
    rows = (table / scales[:, None]).round().to(torch.int8)
    rows[0] = 0
    return rows, scales


def word_vectors(numbers: torch.Tensor) -> torch.Tensor:
    """The mean of each word's pieces. The table stays frozen, so it learns no word of any CV."""
    rows, scales = quantised_embeddings()
    weights = scales[numbers] / (numbers > 0).sum(-1, keepdim=True).clamp(min=1)
    return (rows[numbers] * weights[..., None]).sum(-2)
