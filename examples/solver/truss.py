"""A plane truss solver, by the direct stiffness method. It knows nothing of Heldout.

Usage: python3 truss.py MODEL.json RESULT.json

A model has `nodes` [x, y], `members` [node, node, tube diameter], `fixed` [node, axis] and `loads` [node, axis, force],
in metres and newtons. Members are pin-jointed steel tubes, and carry their own weight.
"""

import json
import math
import sys

YOUNG, DENSITY, YIELD, GRAVITY = 210e9, 7850, 235e6, 9.81
WALL = 0.06  # As a share of the diameter.
SAFETY = 1.5


class Mechanism(Exception):
    pass


def bar_of(nodes, start, end, diameter):
    dx, dy = (nodes[end][axis] - nodes[start][axis] for axis in (0, 1))
    length = math.hypot(dx, dy)
    bore = diameter * (1 - 2 * WALL)
    area = math.pi * (diameter**2 - bore**2) / 4
    inertia = math.pi * (diameter**4 - bore**4) / 64
    return {
        # How far it stretches when each of its four freedoms moves by one.
        "stretch": {2 * start: -dx / length, 2 * start + 1: -dy / length, 2 * end: dx / length, 2 * end + 1: dy / length},
        "stiffness": YOUNG * area / length,
        "mass": DENSITY * area * length,
        "yields": YIELD * area,
        "buckles": math.pi**2 * YOUNG * inertia / length**2,
    }


def eliminate(matrix, loads):
    """Gaussian elimination. A sound structure's matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, load] for row, load in zip(matrix, loads)]
    negligible = 1e-12 * max(map(max, matrix))
    for at, pivot in enumerate(rows):
        if pivot[at] <= negligible:
            raise Mechanism("The stiffness matrix is singular: the truss is a mechanism.")
        for row in rows[at + 1 :]:
            if factor := row[at] / pivot[at]:
                row[at:] = [own - factor * other for own, other in zip(row[at:], pivot[at:])]
    moves = []
    for at in reversed(range(len(rows))):
        known = sum(entry * move for entry, move in zip(rows[at][at + 1 :], moves))
        moves.insert(0, (rows[at][-1] - known) / rows[at][at])
    return moves


def solve(model):
    size = 2 * len(model["nodes"])
    bars = [bar_of(model["nodes"], *member) for member in model["members"]]
    matrix = [[0.0] * size for _ in range(size)]
    loads = [0.0] * size
    for node, axis, force in model["loads"]:
        loads[2 * node + axis] += force
    for bar in bars:
        for row, a in bar["stretch"].items():
            if row % 2:
                loads[row] -= bar["mass"] * GRAVITY / 2
            for column, b in bar["stretch"].items():
                matrix[row][column] += bar["stiffness"] * a * b

    free = [freedom for freedom in range(size) if list(divmod(freedom, 2)) not in model["fixed"]]
    reduced = [[matrix[row][column] for column in free] for row in free]
    moves = dict(zip(free, eliminate(reduced, [loads[row] for row in free])))

    members = []
    for bar in bars:
        force = bar["stiffness"] * sum(share * moves.get(freedom, 0) for freedom, share in bar["stretch"].items())
        limit = "buckles" if force < 0 and bar["buckles"] < bar["yields"] else "yields"
        members.append({"force": force, "limit": limit, "utilisation": SAFETY * abs(force) / bar[limit]})
    return {
        "mass": sum(bar["mass"] for bar in bars),
        "moves": [[moves.get(freedom, 0), moves.get(freedom + 1, 0)] for freedom in range(0, size, 2)],
        "members": members,
    }


def main(model_path, result_path):
    with open(model_path) as file:
        model = json.load(file)
    print(f"{len(model['nodes'])} nodes, {len(model['members'])} members")
    try:
        result = solve(model)
    except Mechanism as error:
        sys.exit(str(error))
    print("member   force (kN)  utilisation  limit")
    for (start, end, _), member in zip(model["members"], result["members"]):
        print(f"{start:2}-{end:<4} {member['force'] / 1000:11.1f} {member['utilisation']:12.3f}  {member['limit']}")
    with open(result_path, "w") as file:
        json.dump(result, file)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
