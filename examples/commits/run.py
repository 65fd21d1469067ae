"""Calls the submitted code on one test's input. It never sees the expected result."""

import json
import os
import sys

text = json.load(sys.stdin)["case"]["text"]
# The commit's files are in the working folder.
sys.path.insert(0, os.getcwd())
try:
    from durations import parse

    reply = {"output": parse(text)}
except Exception as error:
    reply = {"failed": repr(error)}
print(json.dumps(reply))
