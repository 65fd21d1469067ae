"""What a client raises. Each error keeps its arguments in `args`, so that it can cross a pool of processes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._client.results import Proposal


class HeldoutError(Exception):
    """Something kept the gate from giving a result. It is never a verdict, nor a score."""


class GateProblem(HeldoutError):
    """The gate answered, and said no. Match on `code`."""

    def __init__(self, problem: Mapping[str, Any], retry_after_seconds: float | None = None) -> None:
        super().__init__(problem, retry_after_seconds)
        self.status: int = problem["status"]
        self.code: str = problem["code"]
        self.detail: str = problem["detail"]
        self.field: str | None = problem.get("field")
        self.hint: str | None = problem.get("hint")
        self.line: int | None = problem.get("line")
        self.column: int | None = problem.get("column")
        self.retry_after_seconds = retry_after_seconds

    def __str__(self) -> str:
        place = f" at {self.field}" if self.field else ""
        return f"{self.code}{place}: {self.detail} {self.hint or ''}".rstrip()


class GateUnreachable(HeldoutError):
    """No answer came from a gate. What it had accepted goes on without the caller."""


class NoVerdict(HeldoutError):
    """A proposal failed, was cancelled, or is still under way."""

    def __init__(self, proposal: "Proposal") -> None:
        super().__init__(proposal)
        self.proposal = proposal

    def __str__(self) -> str:
        proposal = self.proposal
        if proposal.is_underway:
            return f"The proposal is still {proposal.status}. To go on waiting, call wait({proposal.id!r})."
        if proposal.status == "failed":
            return f"The proposal failed. {proposal.cause} To run its unscored cases, call retry({proposal.id!r})."
        return f"The proposal {proposal.id} is {proposal.status}. {proposal.cause or ''}".rstrip()


class PracticeFailed(HeldoutError):
    """A practice run failed, was cancelled or ran out of time, so it has no scores."""


class LedgerError(HeldoutError):
    """The ledger does not verify, or does not go on from what the caller trusts."""


class BlobDamaged(HeldoutError):
    """A binary or large file did not arrive whole, or is not the one that its strategy names."""


class GateWarning(UserWarning):
    """The gate accepted a request, but doubts it, as when a knob may be misspelt."""
