"""The networks as the files that ship."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from cvformat.extract.models.words import FEATURES
from cvformat.extract.structure.cells import Part
from cvformat.extract.structure.layout import LAYOUT
from training.networks.encoder import WIDTH, pieces, quantised_embeddings
from training.networks.fields import FieldNetwork
from training.networks.structure import StructureNetwork


def export_embeddings(folder: Path) -> None:
    rows, scales = quantised_embeddings()
    table = np.empty(len(rows), [("vector", np.int8, WIDTH), ("scale", np.float32)])
    table["vector"], table["scale"] = rows.numpy(), scales.numpy()
    np.save(folder / "embeddings.npy", table)
    (folder / "pieces.txt").write_text("\n".join(pieces()), "utf-8")


def _export(
    network: torch.nn.Module, inputs: dict[str, torch.Tensor], axes: dict, outputs: list[str], path: Path
) -> None:
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(), tuple(inputs.values()), path,
            input_names=list(inputs), output_names=outputs, dynamic_axes=axes, opset_version=17, dynamo=False,
        )  # fmt: skip


def _finish(path: Path, digest: str) -> None:
    """Stores the large tables in half the bytes, which loading widens again, and stamps the model with the digest."""
    model = onnx.load(path)
    for table in model.graph.initializer:
        values = onnx.numpy_helper.to_array(table)
        if values.dtype == np.float32 and values.size > 10_000:
            name = table.name
            table.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name} half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [table.name], [name], to=onnx.TensorProto.FLOAT))
    for node in model.graph.node:
        node.doc_string = ""
    onnx.helper.set_model_props(model, {"features": digest})
    onnx.save(model, path)


def export_fields(network: FieldNetwork, folder: Path, digest: str) -> None:
    inputs = {"vectors": torch.zeros(1, 9, WIDTH), "features": torch.zeros(1, 9, len(FEATURES), dtype=torch.long)}
    axes = {name: {1: "words"} for name in (*inputs, "words")}
    with tempfile.TemporaryDirectory() as scratch:
        _export(network, inputs, axes, ["words", "whole"], path := Path(scratch, "fields.onnx"))
        # Seven bits: processors without VNNI overflow on eight, and would read otherwise.
        quantize_dynamic(
            path, folder / "fields.onnx", ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
    _finish(folder / "fields.onnx", digest)


class _Committee(torch.nn.Module):
    def __init__(self, networks: list[StructureNetwork]) -> None:
        super().__init__()
        self.networks = torch.nn.ModuleList(networks)

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        scores = torch.stack([network(*inputs) for network in self.networks])
        # The mean of the probabilities, so that one network which is sure and wrong cannot outvote two.
        parts = scores[..., : len(Part)].softmax(-1).mean(0).clamp(min=1e-9).log()
        return torch.cat((parts, scores[..., len(Part) :].mean(0)), -1)


def export_structure(networks: list[StructureNetwork], folder: Path, digest: str) -> None:
    """The networks' mean scores, as one model."""
    inputs = {"vectors": torch.zeros(9, WIDTH), "features": torch.zeros(9, len(FEATURES), dtype=torch.long)}
    inputs |= {"bounds": torch.tensor([[0, 4], [4, 9]]), "layout": torch.zeros(2, len(LAYOUT), dtype=torch.long)}
    axes = {name: {0: "words" if name in ("vectors", "features") else "cells"} for name in (*inputs, "scores")}
    _export(_Committee(networks), inputs, axes, ["scores"], folder / "structure.onnx")
    _finish(folder / "structure.onnx", digest)
