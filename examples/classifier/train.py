"""Trains the challenger, a forest, on the 60,000 training images."""

import pickle
from pathlib import Path

from sklearn.ensemble import ExtraTreesClassifier

from fashion import load

forest = ExtraTreesClassifier(n_estimators=14, max_features=10, n_jobs=-1, random_state=0).fit(*load("train"))
# A call predicts one image, for which threads only cost time.
forest.n_jobs = 1
size = Path("forest.pkl").write_bytes(pickle.dumps(forest))
print(f"Wrote forest.pkl, {size / 1e6:.0f} MB.")
