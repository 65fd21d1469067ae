"""Runs truss.onnx, which takes rows of knobs and gives rows of scores, each in its own units."""

from pathlib import Path

import numpy as np
import onnxruntime

MODEL = Path(__file__).with_name("truss.onnx")
KNOBS = ["panels", "depth_m", "chord_mm", "web_mm"]
METRICS = ["mass_kg", "deflection_mm", "utilisation"]


def load():
    options = onnxruntime.SessionOptions()
    # Heldout runs several calls at once, so each keeps to one core.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(MODEL), options, providers=["CPUExecutionProvider"])
    return lambda rows: session.run(["scores"], {"knobs": np.asarray(rows, dtype=np.float32)})[0]
