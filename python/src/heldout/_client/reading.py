"""Reads the gate's replies into results. A field that this release does not know stays in `raw`."""

from .results import Arena, Blob, Gain, Json, Metric, Practice, PracticeCase, Promotion, Proposal, Receipt, Strategy


def strategy_of(raw: Json) -> Strategy:
    return Strategy(id=raw["id"], params=raw["params"], files=raw["files"], blobs=blobs_of(raw))


def blobs_of(strategy: Json) -> dict[str, Blob]:
    return {
        name: Blob(each["hash"], each["bytes"], each.get("executable", False))
        for name, each in strategy.get("blobs", {}).items()
    }


def arena_of(raw: Json) -> Arena:
    return Arena(
        name=raw["name"],
        description=raw["description"],
        metrics=[Metric(each["name"], each["direction"], each["min"], each["max"]) for each in raw["metrics"]],
        champion=strategy_of(raw["champion"]),
        raw=raw,
    )


def proposal_of(raw: Json) -> Proposal:
    return Proposal(
        id=raw["id"],
        arena=raw["arena"],
        name=raw["name"],
        purpose=raw["purpose"],
        status=raw["status"],
        verdict=raw["verdict"],
        reason=raw["reason"],
        receipt_id=raw["receiptId"],
        cause=raw["cause"],
        strategy=strategy_of(raw["strategy"]),
        raw=raw,
    )


def receipt_of(raw: Json) -> Receipt:
    details = raw.get("details", {})
    gain = details.get("gain")
    return Receipt(
        id=raw["id"],
        arena=raw["arena"],
        verdict=raw["body"]["verdict"],
        gain=Gain(gain["mean"], gain["low"], gain["high"]) if gain else None,
        cases=details.get("cases"),
        means=details.get("means"),
        raw=raw,
    )


def promotion_of(raw: Json) -> Promotion:
    return Promotion(
        arena=raw["arena"],
        receipt_id=raw["receiptId"],
        champion=strategy_of(raw["champion"]),
        is_repeat=raw["isRepeat"],
        raw=raw,
    )


def practice_of(sweep: Json, cases: list[Json]) -> Practice:
    (result,) = sweep["results"]
    return Practice(
        id=sweep["id"],
        seed=sweep["seed"],
        means=result["means"],
        standard_errors=result["standardErrors"],
        failures=result["failures"],
        cases=[_case_of(case) for case in cases],
        strategy=strategy_of(result["strategy"]),
        raw=sweep,
    )


def _case_of(raw: Json) -> PracticeCase:
    (side,) = raw["sides"].values()
    # A trace is its domain's own, and an evaluator's has these two fields.
    trace = side["trace"] if isinstance(side.get("trace"), dict) else {}
    return PracticeCase(
        index=raw["case"],
        slice=raw["slice"],
        status=side["status"],
        metrics=side["metrics"],
        failure=side.get("failure"),
        case=trace.get("case"),
        log=trace.get("log", ""),
        artifacts={artifact["name"]: artifact["hash"] for artifact in side.get("artifacts", [])},
        raw=raw,
    )
