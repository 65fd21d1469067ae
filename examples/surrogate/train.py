"""Fits a small network to the solver, and writes truss.onnx. It needs the package onnx too."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from samples import solved_designs
from surrogate import KNOBS, METRICS, MODEL

DESIGNS, HIDDEN, STEPS, BATCH = 4000, 32, 30_000, 128


def fit(inputs, targets):
    """Two tanh layers, by Adam on the squared error. Returns each layer's weights and bias in turn."""
    draw = np.random.default_rng(1)
    sizes = [inputs.shape[1], HIDDEN, HIDDEN, targets.shape[1]]
    parts = [part for a, b in zip(sizes, sizes[1:]) for part in (draw.normal(0, a**-0.5, (a, b)), np.zeros(b))]
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    for step in range(1, STEPS + 1):
        batch = draw.integers(len(inputs), size=BATCH)
        layers = [inputs[batch]]
        for at in (0, 2):
            layers.append(np.tanh(layers[-1] @ parts[at] + parts[at + 1]))
        error = (layers[-1] @ parts[4] + parts[5] - targets[batch]) / BATCH
        slopes = []
        for at in (2, 1, 0):
            slopes[:0] = [layers[at].T @ error, error.sum(0)]
            error = error @ parts[2 * at].T * (1 - layers[at] ** 2)
        rate = 0.01 * (1 - step / STEPS)
        for part, slope, mean, square in zip(parts, slopes, means, squares):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            part -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return parts


def chain(steps):
    """A model in which each operator takes the output of the one before it, and then its own constants."""
    names = ["knobs", *(f"step{at}" for at in range(1, len(steps))), "scores"]
    nodes, constants = [], []
    for (operator, *values), source, output in zip(steps, names, names[1:]):
        own = [numpy_helper.from_array(value.astype(np.float32), f"{output}_{at}") for at, value in enumerate(values)]
        nodes.append(helper.make_node(operator, [source, *(constant.name for constant in own)], [output]))
        constants += own
    knobs = helper.make_tensor_value_info("knobs", TensorProto.FLOAT, ["designs", len(KNOBS)])
    scores = helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["designs", len(METRICS)])
    graph = helper.make_graph(nodes, "truss", [knobs], [scores], constants)
    # Old versions, so that old runtimes load it too.
    return helper.make_model(graph, ir_version=7, opset_imports=[helper.make_opsetid("", 13)])


# The scores are close to power laws of the knobs, so it learns logarithms.
x, y = map(np.log, solved_designs(DESIGNS, seed="train"))
w1, b1, w2, b2, w3, b3 = fit((x - x.mean(0)) / x.std(0), (y - y.mean(0)) / y.std(0))
model = chain(
    [("Log",), ("Sub", x.mean(0)), ("Div", x.std(0))]
    + [("Gemm", w1, b1), ("Tanh",), ("Gemm", w2, b2), ("Tanh",), ("Gemm", w3, b3)]
    + [("Mul", y.std(0)), ("Add", y.mean(0)), ("Exp",)]
)
onnx.checker.check_model(model, full_check=True)
onnx.save(model, MODEL)
