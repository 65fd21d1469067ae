"""Compares the model's label with the true one."""

import json
import sys

for line in sys.stdin:
    call = json.loads(line)
    label = call["case"]["label"]
    reply = {"metrics": {"correct": call["output"] == label}, "log": f"answered {call['output']}, expected {label}"}
    print(json.dumps(reply), flush=True)
