"""Speaks Heldout's protocol for a solver that reads one file and writes another."""

import json
import subprocess
import sys
from pathlib import Path

from bridge import metrics_of, model_of
from plot import png_of

SOLVER = [sys.executable, Path(__file__).with_name("truss.py")]


def evaluate(params):
    # The working folder is this process's own scratch folder.
    model = model_of(**params)
    Path("model.json").write_text(json.dumps(model))
    with open("solver.log", "w") as log:
        solver = subprocess.run(
            [*SOLVER, "model.json", "result.json"], stdin=subprocess.DEVNULL, stdout=log, stderr=subprocess.STDOUT
        )
    artifacts = {"solver.log": {"path": "solver.log"}}
    if solver.returncode != 0:
        return {"failed": f"The solver exited with code {solver.returncode}. See solver.log.", "artifacts": artifacts}

    result = json.loads(Path("result.json").read_text())
    Path("truss.png").write_bytes(png_of(model, result))
    metrics = metrics_of(result)
    return {
        "metrics": metrics,
        "feasible": metrics["utilisation"] <= 1,
        "log": f"The busiest member carries {metrics['utilisation']:.0%} of what it may.",
        "artifacts": {**artifacts, "truss.png": {"path": "truss.png"}},
    }


for line in sys.stdin:
    print(json.dumps(evaluate(json.loads(line)["strategy"]["params"])), flush=True)
