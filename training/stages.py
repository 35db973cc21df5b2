"""The stages of training. Each leaves a file in the work folder, and is skipped where its file is there."""

import gc
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

import torch

from cvformat.extract.lexicon import LEXICON, Lexicon
from cvformat.extract.models.network import FOLDER
from training import mixture
from training.corpus.documents import label_document, labelled_files, read_document
from training.digest import feature_digest
from training.example import Example, LabelledDocument
from training.generator.material import Material, read_material
from training.networks.export import export_embeddings, export_fields, export_structure
from training.networks.fields import FieldNetwork
from training.networks.fitting import batches_of, fit
from training.networks.structure import StructureNetwork, encode_page, fit_structure
from training.references import read_references
from training.variation import Variations
from training.word_uses import learn_uses
from training.written import read_written

T = TypeVar("T")
FOLDS = 3


@dataclass(frozen=True)
class Run:
    shared: Path
    work: Path
    fold: int | None = None  # The third of the CVs that is held out.
    passes: int = 12  # Over the real CVs, for fields.
    members: int = 3  # How many networks for structure vote.

    @property
    def name(self) -> str:
        return "all" if self.fold is None else f"fold-{self.fold}"

    @property
    def weights(self) -> Path:
        return FOLDER if self.fold is None else self.work / self.name

    def stage(self, name: str, make: Callable[[], T]) -> T:
        path = self.work / f"{name}.pickle"
        if not path.exists():
            print(f"stage {name}", flush=True)
            torch.set_num_threads(1)
            gc.disable()  # The examples are many and have no cycles.
            self.work.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".part").write_bytes(pickle.dumps(make()))
            path.with_suffix(".part").rename(path)
        return pickle.loads(path.read_bytes())


def public_data(run: Run) -> tuple[list[Example], Material]:
    """Also writes the lexicon and the word pieces, which every later stage reads."""

    def make() -> tuple[list[Example], Material]:
        references = read_references(run.shared / "references")
        material = read_material(run.shared / "references", references)
        LEXICON.write_bytes(Lexicon.pack(learn_uses(material)))
        export_embeddings(FOLDER)
        return references, material

    return run.stage("public", make)


def corpus(run: Run, *, held_out: bool = False) -> list[LabelledDocument]:
    def make() -> list[LabelledDocument | None]:
        return [label_document(read_document(path), labels, str(path)) for path, labels in labelled_files(run.shared)]

    documents = enumerate(run.stage("corpus", make))
    return [document for index, document in documents if document and (index % FOLDS == run.fold) == held_out]


def pretrained(run: Run) -> dict:
    """The encoder after the invented and the public entries. It has seen no CV, so every fold starts from it."""

    def make() -> dict:
        (references, material), random = public_data(run), Random(1)
        examples = list(mixture.generated(material, 72_000, random))
        examples += mixture.written([each for lists in read_written() for each in lists], material, 4, random)
        examples += mixture.public(references, 3, random)
        torch.manual_seed(1)
        fit(
            network := FieldNetwork(), batches_of(examples, random), 3e-4, run.work / "pretrained.checkpoint", floor=0.3
        )
        return network.state_dict()

    return run.stage("pretrained", make)


def fields(run: Run) -> FieldNetwork:
    """The encoder after the real CVs, mixed with more of the rest. The last passes have fewer values swapped."""

    def make() -> dict:
        (references, material), random = public_data(run), Random(2)
        real = [document.lists for document in corpus(run)]
        variations = Variations((listed for lists in real for listed in lists), material, random)
        written, batches = [each for lists in read_written() for each in lists], []
        for number in range(run.passes):
            examples = list(mixture.real(real, variations, 0.85 if number < 0.7 * run.passes else 0.5, random))
            examples += mixture.generated(material, 2000, random)
            examples += mixture.written(written, material, 0.35, random)
            examples += mixture.public(references, 0.2, random)
            batches += batches_of(examples, random)
        (network := FieldNetwork()).load_state_dict(pretrained(run))
        fit(network, batches, 1.8e-4, run.work / f"fields-{run.name}.checkpoint")
        return network.state_dict()

    (network := FieldNetwork()).load_state_dict(run.stage(f"fields-{run.name}", make))
    return network


def structure(run: Run) -> list[StructureNetwork]:
    def make(random: Random) -> dict:
        documents = corpus(run)
        real = [encode_page(document) for document in documents]
        invented = list(mixture.pages(read_written(), [each.lists for each in documents], public_data(run)[1], random))
        return fit_structure(lambda: real * 2 + random.sample(invented, 900), 20, random).state_dict()

    networks = [StructureNetwork() for _ in range(run.members)]
    for seed, network in enumerate(networks):
        network.load_state_dict(run.stage(f"structure-{run.name}-{seed}", lambda seed=seed: make(Random(seed))))
    return networks


def export(run: Run) -> None:
    run.weights.mkdir(exist_ok=True)
    export_embeddings(run.weights)
    export_fields(fields(run), run.weights, feature_digest())
    export_structure(structure(run), run.weights, feature_digest())
