"""Speaks Heldout's protocol for a model in an ONNX file."""

import json
import sys

from surrogate import KNOBS, METRICS, load

predict = load()

for line in sys.stdin:
    params = json.loads(line)["strategy"]["params"]
    metrics = dict(zip(METRICS, predict([[params[knob] for knob in KNOBS]])[0].tolist()))
    prediction = json.dumps({"knobs": params, "predicted": metrics}, indent=2)
    reply = {"metrics": metrics, "feasible": metrics["utilisation"] <= 1, "artifacts": {"prediction.json": prediction}}
    print(json.dumps(reply), flush=True)
