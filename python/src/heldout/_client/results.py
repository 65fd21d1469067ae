"""What a client returns. `raw` is the gate's whole reply, as the API's reference describes it."""

from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

Json = dict[str, Any]

WINS = ("promoted", "passed", "frontier")


@dataclass(frozen=True)
class Blob:
    """A binary or large file. `Client.save` fetches it."""

    hash: str
    bytes: int
    executable: bool = False


@dataclass(frozen=True)
class Strategy:
    id: str
    params: dict[str, Any]
    files: dict[str, str]
    blobs: dict[str, Blob] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True)
class Metric:
    name: str
    direction: Literal["max", "min"]
    min: float
    max: float

    def merit(self, score: float) -> float:
        """A score on a scale from 0, the worst, to 1, the best, whichever way the metric points."""
        share = (score - self.min) / (self.max - self.min)
        return share if self.direction == "max" else 1 - share


@dataclass(frozen=True)
class Arena:
    name: str
    description: str
    metrics: list[Metric]
    """The first one decides."""
    champion: Strategy
    """On the gate's word. `Client.champion` checks it against the ledger."""
    raw: Json = field(repr=False)


@dataclass(frozen=True)
class Proposal:
    id: str
    arena: str
    name: str | None
    purpose: str
    status: Literal["queued", "running", "decided", "failed", "cancelled"]
    verdict: str | None
    reason: str | None
    """None for a token that may not see scores."""
    receipt_id: str | None
    cause: str | None
    """Why it failed or was cancelled."""
    strategy: Strategy = field(repr=False)
    raw: Json = field(repr=False)

    @property
    def won(self) -> bool:
        """It was promoted, passed its check, or joined the frontier."""
        return self.verdict in WINS

    @property
    def is_underway(self) -> bool:
        return self.status in ("queued", "running")

    def __bool__(self) -> NoReturn:
        # Otherwise `if gate.submit(...)` would deploy a refused challenger.
        raise TypeError("A proposal is neither true nor false. Ask its `won`.")


@dataclass(frozen=True)
class Gain:
    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Receipt:
    """Its `gain`, `cases` and `means` are None for a token that may not see scores."""

    id: str
    arena: str
    verdict: str
    gain: Gain | None
    cases: int | None
    means: dict[str, dict[str, float]] | None
    """By side, and then by metric."""
    raw: Json = field(repr=False)


@dataclass(frozen=True)
class Promotion:
    arena: str
    receipt_id: str
    champion: Strategy = field(repr=False)
    is_repeat: bool
    """It had been promoted already, so this request changed nothing."""
    raw: Json = field(repr=False)


@dataclass(frozen=True)
class PracticeCase:
    """Its `case`, `log` and `artifacts` are empty in a run with no traces."""

    index: int
    slice: str | None
    status: str
    """`ok`, `infeasible`, or how the strategy failed."""
    metrics: dict[str, float]
    failure: str | None
    case: Any
    """The row of the practice set, if the arena has one."""
    log: str
    artifacts: dict[str, str]
    """Names to hashes, for `Client.artifact`."""
    raw: Json = field(repr=False)


@dataclass(frozen=True)
class Practice:
    id: str
    seed: str
    means: dict[str, float]
    standard_errors: dict[str, float | None]
    failures: int
    cases: list[PracticeCase] = field(repr=False)
    strategy: Strategy = field(repr=False)
    raw: Json = field(repr=False)
