"""Has the submitted model label one image. A pickle can run any code as it loads, so this step never sees the label."""

import base64
import json
import pickle
import sys

pixels = base64.b64decode(json.load(sys.stdin)["case"]["pixels"])
# The strategy's files are in the working folder.
with open("model.pkl", "rb") as file:
    model = pickle.load(file)
print(json.dumps({"output": int(model.predict([list(pixels)])[0])}))
