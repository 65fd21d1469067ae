"""Prints the relative error of truss.onnx against the solver, on designs that it was not trained on."""

import numpy as np
from samples import solved_designs
from surrogate import METRICS, load

knobs, solved = solved_designs(1000, seed="test")
predicted = load()(knobs)
for name, errors in zip(METRICS, np.abs(predicted / solved - 1).T):
    print(f"{name}: median {np.median(errors):.1%}, worst {errors.max():.1%}")
wrong = (predicted[:, -1] <= 1) != (solved[:, -1] <= 1)
print(f"feasibility: wrong for {wrong.sum()} of {len(knobs)}")
