"""What a step's function can say, and the reply of the protocol for each."""

from base64 import b64encode
from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any, SupportsFloat

from .._plain import plain

Reply = dict[str, Any]
Metrics = Mapping[str, SupportsFloat | None]
Artifacts = Mapping[str, str | bytes | PathLike[str]]


class Score:
    """A grader's result, with more than its metrics. A metric that is None or not finite scores worst."""

    def __init__(
        self,
        metrics: Metrics,
        *,
        feasible: bool = True,
        output: str | None = None,
        log: str = "",
        artifacts: Artifacts | None = None,
    ) -> None:
        self.metrics = metrics
        self.feasible = feasible
        self.output = output
        self.log = log
        self.artifacts = artifacts

    def __repr__(self) -> str:
        return f"Score({self.metrics!r}, feasible={self.feasible!r}, log={self.log!r})"


class Output:
    """A `run` step's result, with a log or artifacts beside its value."""

    def __init__(self, value: object, *, log: str = "", artifacts: Artifacts | None = None) -> None:
        self.value = value
        self.log = log
        self.artifacts = artifacts

    def __repr__(self) -> str:
        return f"Output({self.value!r}, log={self.log!r})"


class Failed(Exception):
    """Raise it when the strategy is at fault. That side scores worst on this case, for good."""

    def __init__(self, why: object, *, log: str = "", artifacts: Artifacts | None = None) -> None:
        super().__init__(why)
        self.log = log
        self.artifacts = artifacts


class Retry(Exception):
    """Raise it in an outage, such as a provider that is down. Nothing is scored, and the call is made again."""

    def __init__(self, why: object, after_seconds: float | None = None) -> None:
        super().__init__(why)
        self.after_seconds = after_seconds


def score_reply(result: object) -> Reply:
    if isinstance(result, Mapping):
        result = Score(result)
    if not isinstance(result, Score):
        raise TypeError(
            f'A grader must return its metrics by name, as in {{"correct": 1}}, or a Score, but it gave {result!r:.80}.'
        )
    return {
        "metrics": {name: _number(name, value) for name, value in result.metrics.items()},
        **({} if result.feasible else {"feasible": False}),
        **({} if result.output is None else {"output": result.output}),
        **_attachments(result),
    }


def output_reply(result: object) -> Reply:
    output = result if isinstance(result, Output) else Output(result)
    return {"output": output.value, **_attachments(output)}


def winner_reply(result: object) -> Reply:
    winner = plain(result) if hasattr(result, "tolist") else result
    # True could mean "the first is better" as well as 1.
    if isinstance(winner, bool) or winner not in (0, 1, None):
        raise TypeError(f"A judge must return 0, 1 or None, but it gave {result!r:.80}.")
    return {"winner": winner}


def failed_reply(failed: Failed) -> Reply:
    return {"failed": str(failed), **_attachments(failed)}


def retry_reply(retry: Retry) -> Reply:
    wait = {} if retry.after_seconds is None else {"retryAfter": retry.after_seconds}
    return {"retry": str(retry), **wait}


def _number(name: str, given: object) -> float | None:
    value = plain(given) if hasattr(given, "tolist") else given
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, SupportsFloat):
        return float(value)
    raise TypeError(
        f'The metric "{name}" must be one number, but is {given!r:.80}. '
        "To say more, return a Score, or raise Failed or Retry."
    )


def _attachments(result: Score | Output | Failed) -> Reply:
    artifacts = {name: _artifact(content) for name, content in (result.artifacts or {}).items()}
    return {key: value for key, value in {"log": result.log, "artifacts": artifacts}.items() if value}


def _artifact(content: str | bytes | PathLike[str]) -> object:
    if isinstance(content, str):
        return content
    if isinstance(content, PathLike):
        return {"path": fspath(content)}
    return {"base64": b64encode(content).decode()}
