"""Compares what the code returned with what the test expects."""

import json
import sys

for line in sys.stdin:
    call = json.loads(line)
    seconds = call["case"]["seconds"]
    reply = {"metrics": {"passed": call["output"] == seconds}, "log": f"returned {call['output']}, expected {seconds}"}
    print(json.dumps(reply), flush=True)
