"""From a design's knobs to the solver's model, and from its result to scores."""

SPAN = 12.0  # m
DECK_LOAD = 10e3  # N/m


def model_of(panels, depth_m, chord_mm, web_mm):
    """A Warren truss on a pin and a roller. Even nodes are on the deck, and odd ones on the top chord."""
    last = 2 * int(panels)
    return {
        "nodes": [[SPAN * node / last, depth_m * (node % 2)] for node in range(last + 1)],
        "members": [[node, node + 2, chord_mm / 1000] for node in range(last - 1)]
        + [[node, node + 1, web_mm / 1000] for node in range(last)],
        "fixed": [[0, 0], [0, 1], [last, 1]],
        "loads": [[node, 1, -DECK_LOAD * SPAN / panels] for node in range(2, last, 2)],
    }


def metrics_of(result):
    return {
        "mass_kg": result["mass"],
        "deflection_mm": 1000 * max(-down for _, down in result["moves"]),
        "utilisation": max(member["utilisation"] for member in result["members"]),
    }
