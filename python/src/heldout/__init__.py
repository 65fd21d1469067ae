"""A client for a Heldout gate, and decorators that turn functions into the steps of an evaluator."""

from importlib import import_module
from typing import TYPE_CHECKING

from ._errors import (
    BlobDamaged,
    GateProblem,
    GateUnreachable,
    GateWarning,
    HeldoutError,
    LedgerError,
    NoVerdict,
    PracticeFailed,
)
from ._grading.replies import Failed, Output, Retry, Score

# A `run` step starts anew for every call, so it must not pay for importing HTTP and TLS.
_LAZY = {
    "._client.client": ("Client",),
    "._client.events": ("Event", "Events"),
    "._client.results": (
        "Arena",
        "Blob",
        "Gain",
        "Metric",
        "Practice",
        "PracticeCase",
        "Promotion",
        "Proposal",
        "Receipt",
        "Strategy",
    ),
    "._grading.steps": ("Step", "grader", "judge", "runner"),
    "._ledger.champion": ("Champion",),
}

if TYPE_CHECKING:
    from ._client.client import Client
    from ._client.events import Event, Events
    from ._client.results import (
        Arena,
        Blob,
        Gain,
        Metric,
        Practice,
        PracticeCase,
        Promotion,
        Proposal,
        Receipt,
        Strategy,
    )
    from ._grading.steps import Step, grader, judge, runner
    from ._ledger.champion import Champion
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Arena",
    "Blob",
    "BlobDamaged",
    "Champion",
    "Client",
    "Event",
    "Events",
    "Failed",
    "Gain",
    "GateProblem",
    "GateUnreachable",
    "GateWarning",
    "HeldoutError",
    "LedgerError",
    "Metric",
    "NoVerdict",
    "Output",
    "Practice",
    "PracticeCase",
    "PracticeFailed",
    "Promotion",
    "Proposal",
    "Receipt",
    "Retry",
    "Score",
    "Step",
    "Strategy",
    "grader",
    "judge",
    "runner",
]
