import json
import os
import uuid
import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from .._errors import GateUnreachable, GateWarning, NoVerdict
from .changes import Files, Folder, Knobs, changes_of
from .connection import Connector, Reply, Request
from .events import Events
from .reading import arena_of, promotion_of, proposal_of, receipt_of
from .results import Arena, Json, Practice, Promotion, Proposal, Receipt, Strategy
from .saving import save_strategy
from .sweeps import run_through
from .transport import Transport, route
from .uploads import send_ahead
from .waiting import until_ended

if TYPE_CHECKING:
    from .._ledger.champion import Champion

DEFAULT_URL = "http://127.0.0.1:8080"
DEFAULT_CASES_OF_A_SET = 100
DEFAULT_FRESH_CASES = 5
# What JavaScript's encodeURI leaves alone, so that a key is the same one here as in `heldout submit`.
KEPT_IN_A_KEY = ";,/?:@&=+$!*'()#"


class Client:
    """Calls one gate with one token. Threads and processes can share it.

    `url` and `token` default to HELDOUT_URL and HELDOUT_TOKEN. Once it has reached the gate, it rides out a restart, an
    outage or a rate limit for up to `patience_seconds` each time.
    """

    def __init__(self, url: str | None = None, token: str | None = None, *, patience_seconds: float = 300) -> None:
        url = url or os.environ.get("HELDOUT_URL") or DEFAULT_URL
        token = (os.environ.get("HELDOUT_TOKEN", "") if token is None else token).strip()
        if not token:
            raise ValueError(
                "Give a token, or set HELDOUT_TOKEN. An agent's workspace has one in its .env file, "
                'and "heldout tokens create" makes another.'
            )
        self._transport = Transport(Connector(url.strip(), token), patience_seconds)

    def practice(
        self,
        arena: str,
        *,
        files: Files | None = None,
        folder: Folder | None = None,
        params: Knobs | None = None,
        cases: int | None = None,
        seed: str | int | None = None,
        traces: bool = True,
        timeout_seconds: float | None = None,
    ) -> Practice:
        """Scores the champion, with these changes laid over it, on practice cases. It spends no trial.

        The same `seed` gives the same cases. `cases` defaults to 100 of a set, 5 fresh ones, or 1 if all are alike.
        """
        body = {
            "strategies": [send_ahead(self._transport, arena, changes_of(files, params, folder))],
            "cases": self._default_cases(arena) if cases is None else cases,
            "traces": traces,
            **({} if seed is None else {"seed": seed}),
        }
        # Starting a sweep is not safe to repeat, so a request that is safe waits out any outage first.
        self._transport.get(route("me"))
        sweep = self._transport.json(Request("POST", route("arenas", arena, "sweeps"), body=body))
        _pass_on_warnings(sweep, stacklevel=3)
        return run_through(self._transport, sweep["id"], timeout_seconds)

    def submit(
        self,
        arena: str,
        *,
        files: Files | None = None,
        folder: Folder | None = None,
        params: Knobs | None = None,
        name: str | None = None,
        parent: str | None = None,
        way: str | None = None,
        hypothesis: str | Mapping[str, object] | None = None,
        idempotency_key: str | None = None,
        wait: bool = True,
        timeout_seconds: float | None = None,
    ) -> Proposal:
        """Spends a trial on `parent`, by default the champion, with these changes laid over it.

        A file is its text, its bytes, a `Path` to a file of any kind, or None to delete it. A `folder` takes the place
        of all the parent's files. A refusal is a result; a trial with no verdict raises `NoVerdict`.
        """
        patch = send_ahead(self._transport, arena, changes_of(files, params, folder))
        body = {**patch, "name": name, "parent": parent, "way": way, "hypothesis": hypothesis}
        proposal = self._propose(route("arenas", arena, "proposals"), body, idempotency_key)
        return self.wait(proposal.id, timeout_seconds=timeout_seconds) if wait else proposal

    def check(
        self,
        arena: str,
        *,
        files: Files | None = None,
        folder: Folder | None = None,
        params: Knobs | None = None,
        name: str | None = None,
        parent: str | None = None,
        way: str | None = None,
        hypothesis: str | Mapping[str, object] | None = None,
        idempotency_key: str | None = None,
        wait: bool = True,
        timeout_seconds: float | None = None,
    ) -> Proposal:
        """The trial of `submit`, at the same cost, but a winner is only `passed`. `promote` then crowns it."""
        patch = send_ahead(self._transport, arena, changes_of(files, params, folder))
        body = {**patch, "name": name, "parent": parent, "way": way, "hypothesis": hypothesis}
        proposal = self._propose(route("arenas", arena, "checks"), body, idempotency_key)
        return self.wait(proposal.id, timeout_seconds=timeout_seconds) if wait else proposal

    def promote(self, check: Proposal | str) -> Promotion:
        """Crowns the strategy of a check that passed, given the check or its receipt's id. It spends nothing.

        If the champion, the evaluator or the cases have changed since, it raises a `GateProblem` with `WRONG_STATE`.
        """
        request = Request("POST", route("receipts", _receipt_id_of(check), "promote"), is_idempotent=True)
        return promotion_of(self._transport.json(request))

    def wait(self, proposal_id: str, *, timeout_seconds: float | None = None) -> Proposal:
        """Waits for a proposal's verdict, or raises `NoVerdict`. The trial goes on if the time runs out."""
        try:
            proposal = proposal_of(until_ended(self._transport, route("proposals", proposal_id), timeout_seconds))
        except GateUnreachable as error:
            raise GateUnreachable(f"{error} To go on waiting, call wait({proposal_id!r}).") from error
        if proposal.status != "decided":
            raise NoVerdict(proposal)
        return proposal

    def proposal(self, proposal_id: str) -> Proposal:
        """A proposal as it is now."""
        return proposal_of(self._transport.get(route("proposals", proposal_id)))

    def cancel(self, proposal_id: str) -> Proposal:
        return proposal_of(self._transport.json(Request("POST", route("proposals", proposal_id, "cancel"))))

    def retry(self, proposal_id: str, *, timeout_seconds: float | None = None) -> Proposal:
        """Runs the unscored cases of a proposal that failed, and waits for its verdict."""
        self._transport.json(Request("POST", route("proposals", proposal_id, "retry")))
        return self.wait(proposal_id, timeout_seconds=timeout_seconds)

    def champion(self, arena: str, *, key: str | PathLike[str] | None = None, head: str | None = None) -> "Champion":
        """The strategy that the arena's signed ledger leads to, or a `LedgerError`.

        It checks every hash, link and signature. Unlike `heldout champion`, it does not check that trials kept to the
        policy or recompute their verdicts, and it remembers nothing between calls.

        `key` is a public key of the gate's, as PEM or a file. Without it, the gate vouches for itself. `head` is the
        hash of an entry seen earlier, which the ledger must still have.
        """
        from .._ledger.champion import verified_champion

        return verified_champion(self._transport, arena, key, head)

    def save(self, strategy: Strategy, folder: Folder) -> Path:
        """Writes the files of a strategy, such as `champion` gives, into a new or empty folder, and returns its path.

        The folder appears whole, once each file has been checked against its hash. One that has those files already is
        left as it is, and any other raises `FileExistsError`.
        """
        path = Path(folder).resolve()
        save_strategy(self._transport, strategy, path)
        return path

    def events(self, arena: str | None = None, *, after: str | int | None = None) -> Events:
        """Events from now on, or after the one with that id: 0 starts at the first."""
        return Events(self._transport, arena, after)

    def arena(self, name: str) -> Arena:
        return arena_of(self._transport.get(route("arenas", name)))

    def receipt(self, of: Proposal | str) -> Receipt:
        """The receipt of a proposal, or the one with that id."""
        return receipt_of(self._transport.get(route("receipts", _receipt_id_of(of))))

    def practice_cases(self, arena: str) -> list[Any]:
        """The rows of the arena's practice set."""
        request = Request("GET", route("arenas", arena, "case-sets", "practiceCases"))
        return self._transport.read(request, lambda reply: [json.loads(line) for line in reply.lines()])

    def artifact(self, artifact_hash: str) -> bytes:
        return self._transport.read(Request("GET", route("artifacts", artifact_hash)), Reply.content)

    def _propose(self, path: str, body: Json, idempotency_key: str | None) -> Proposal:
        # Always sent with a key, so that a repeat after a lost reply cannot spend a second trial.
        key = quote(idempotency_key, safe=KEPT_IN_A_KEY) if idempotency_key else str(uuid.uuid4())
        given = {name: value for name, value in body.items() if value is not None}
        reply = self._transport.json(Request("POST", path, body=given, idempotency_key=key))
        _pass_on_warnings(reply, stacklevel=4)
        return proposal_of(reply)

    def _default_cases(self, arena: str) -> int:
        described = self.arena(arena).raw
        if described["deterministic"]:
            return 1
        return DEFAULT_CASES_OF_A_SET if "practiceCases" in described["caseSets"] else DEFAULT_FRESH_CASES


def _receipt_id_of(given: Proposal | str) -> str:
    if isinstance(given, str):
        return given
    if given.receipt_id is None:
        raise NoVerdict(given)
    return given.receipt_id


def _pass_on_warnings(reply: Json, stacklevel: int) -> None:
    for warning in reply.get("warnings", []):
        warnings.warn(warning, GateWarning, stacklevel=stacklevel)
