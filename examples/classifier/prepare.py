"""Writes the cases, from images that no model is trained on, and the first champion: a tree of one split."""

import base64
import json
import pickle
from pathlib import Path

from sklearn.tree import DecisionTreeClassifier

from fashion import load

SETS = {"cases.jsonl": range(2000), "practice.jsonl": range(2000, 2200)}
FIRST_TRAINING_IMAGES = 5000

images, labels = load("t10k")
for name, rows in SETS.items():
    cases = ({"pixels": base64.b64encode(images[row]).decode(), "label": int(labels[row])} for row in rows)
    Path(name).write_text("".join(json.dumps(case) + "\n" for case in cases))

images, labels = load("train")
tree = DecisionTreeClassifier(max_depth=1, random_state=0)
tree.fit(images[:FIRST_TRAINING_IMAGES], labels[:FIRST_TRAINING_IMAGES])
Path("first").mkdir(exist_ok=True)
Path("first/model.pkl").write_bytes(pickle.dumps(tree))
print(f"Wrote {', '.join(SETS)} and first/model.pkl.")
