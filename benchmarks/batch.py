"""How much sooner a folder is converted on two cores than on one. Linux only.

    python benchmarks/batch.py [FOLDER] [--runs N]

`speedup` compares the best wall times, and needs two idle cores. `busy_cores`, CPU time over wall time, shows
whether they were: on one core it is then close to 1.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import CVFORMAT

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def convert(folder: Path, cores: list[int]) -> tuple[float, float, int]:
    """Wall seconds, CPU seconds and the number of files written."""
    with tempfile.TemporaryDirectory() as out:
        command = [*CVFORMAT, "convert", folder, "--to", "bibtex", "--output-dir", out]
        wall, cpu = time.perf_counter(), children_cpu()
        result = subprocess.run(command, capture_output=True, preexec_fn=lambda: os.sched_setaffinity(0, cores))
        wall, cpu = time.perf_counter() - wall, children_cpu() - cpu
        if result.returncode:
            sys.exit(f"the conversion failed: {result.stderr.decode().splitlines()[-1]}")
        return wall, cpu, len(list(Path(out).rglob("*.bib")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        sys.exit("this needs two cores")
    runs = [[convert(args.folder, cores[:count]) for count in (1, 2)] for _ in range(args.runs)]
    one, two = (min(column) for column in zip(*runs, strict=True))
    for count, (wall, cpu, files) in enumerate((one, two), 1):
        figures = {"wall_s": round(wall, 2), "cpu_s": round(cpu, 2), "busy_cores": round(cpu / wall, 2)}
        print(json.dumps({"cores": count, "files": files, **figures}))
    print(json.dumps({"speedup": round(one[0] / two[0], 2)}))


if __name__ == "__main__":
    main()
