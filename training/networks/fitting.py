"""Fitting the network for fields, in bfloat16 with the optimiser's copy in float32. A run that is cut off resumes."""

import time
from copy import deepcopy
from pathlib import Path
from random import Random

import torch

from training.networks.fields import FieldNetwork, loss_of
from training.networks.targets import Encoded

_BATCH = 900  # Words.
_WARM_UP = 100  # Steps.


def batches_of(examples: list[Encoded], random: Random) -> list[list[Encoded]]:
    """Shuffled batches, each of entries of about one length."""
    examples, batches = random.sample(examples, len(examples)), []
    for start in range(0, len(examples), 1500):
        groups: list[list[Encoded]] = [[]]
        for each in sorted(examples[start : start + 1500], key=lambda each: len(each.pieces)):
            if groups[-1] and (len(groups[-1]) + 1) * len(each.pieces) > _BATCH:
                groups.append([])
            groups[-1].append(each)
        batches += random.sample(groups, len(groups))
    return batches


def fit(network: FieldNetwork, batches: list[list[Encoded]], rate: float, checkpoint: Path, floor: float = 0.0) -> None:
    """The rate falls in a line to `floor` times itself."""
    working = deepcopy(network).bfloat16().train()
    pairs = list(zip(network.parameters(), working.parameters(), strict=True))
    new = [
        *network.features.parameters(),
        *network.direct.parameters(),
        *network.words.parameters(),
        *network.whole.parameters(),
    ]
    old = [each for each in network.parameters() if all(each is not other for other in new)]
    groups = [{"params": old, "lr": rate}, {"params": new, "lr": 3 * rate}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done, began, losses = 0, time.process_time(), []
    if checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        network.load_state_dict(weights)
        working.load_state_dict(weights)
        optimiser.load_state_dict(state)
    for master, _ in pairs:
        master.grad = torch.zeros_like(master)
    for step in range(done, len(batches)):
        torch.manual_seed(step)
        for group, full in zip(optimiser.param_groups, (rate, 3 * rate), strict=True):
            group["lr"] = full * min((step + 1) / _WARM_UP, 1 - (1 - floor) * step / len(batches))
        loss = loss_of(working, batches[step])
        (loss / 24).backward()
        for master, copy in pairs:
            master.grad.copy_(copy.grad)
            copy.grad = None
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        optimiser.step()
        with torch.no_grad():
            for master, copy in pairs:
                copy.copy_(master)
        losses.append(loss.item() / len(batches[step]))
        if (step + 1) % 500 == 0:
            torch.save((step + 1, network.state_dict(), optimiser.state_dict()), checkpoint)
            seconds = time.process_time() - began
            print(
                f"step {step + 1} of {len(batches)}: loss {sum(losses[-500:]) / 500:.3f}, {seconds:.0f} s", flush=True
            )
    checkpoint.unlink(missing_ok=True)
