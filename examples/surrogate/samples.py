"""Random designs, scored by the real solver."""

import random
import sys
from pathlib import Path

import numpy as np
from surrogate import METRICS

sys.path.append(str(Path(__file__).resolve().parent.parent / "solver"))
from bridge import metrics_of, model_of
from truss import solve


def solved_designs(count, seed):
    """Uniform over the ranges in heldout.yaml."""
    draw = random.Random(seed)
    knobs = [
        [draw.randint(3, 12), draw.uniform(0.4, 2.4), draw.uniform(40, 160), draw.uniform(25, 100)]
        for _ in range(count)
    ]
    scores = [metrics_of(solve(model_of(*design))) for design in knobs]
    return np.array(knobs), np.array([[score[name] for name in METRICS] for score in scores])
