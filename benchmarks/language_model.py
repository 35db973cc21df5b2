"""What a language model does to the reading of whole CVs: the scorer's totals without it, and with it.

    llama-server -m SmolLM2-135M-Instruct-Q8_0.gguf --port 8080 -c 4096 -n 400
    python benchmarks/language_model.py --model smol --model-url http://127.0.0.1:8080/v1 CV...

The CVs are labelled ones of the shared corpus. Their lists are sent to that address.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path

SCORER = Path(__file__).resolve().parents[2] / "shared" / "score" / "cvs.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", required=True)
    parser.add_argument("--model-url", required=True)
    parser.add_argument("paths", nargs="+")
    arguments = parser.parse_args()
    offline = "cvformat convert {} --to csl-json"
    both = f"{offline} {shlex.join(['--model', arguments.model, '--model-url', arguments.model_url])}"
    for path in arguments.paths:  # One at a time and without the scorer's time limit. This fills the cache.
        subprocess.run([word.format(path) for word in shlex.split(both)], stdout=subprocess.DEVNULL, check=False)
    for name, command in ("offline", offline), (arguments.model, both):
        scored = [sys.executable, SCORER, "--command", command, *arguments.paths]
        print(name, subprocess.run(scored, capture_output=True, text=True, check=True).stdout.splitlines()[-1])


if __name__ == "__main__":
    main()
