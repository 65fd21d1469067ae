"""Holds the gate's champion to its signed ledger."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from os import PathLike

from .._client.connection import Request
from .._client.reading import blobs_of
from .._client.results import Strategy
from .._client.transport import Transport, route
from .._errors import LedgerError
from .chain import BadEntry, Chain
from .hashing import hash_json
from .keys import Key, trusted_keys
from .reigns import crowned_in

# The champion may move between the reading of the arena and that of its ledger.
READINGS = 3


@dataclass(frozen=True)
class Champion(Strategy):
    arena: str
    crowned_by: str
    """The hash of the entry that made it champion."""
    head: str
    """The hash of the ledger's last entry. Pass it as `head` next time."""
    key: str = field(repr=False)
    """The public key in use, as PEM. Pass it as `key` next time."""
    key_id: str
    signer_checked: bool
    """False if no `key` was given, so that the gate vouched for itself."""


@dataclass(frozen=True)
class Ledger:
    chain: Chain
    champion_id: str
    crowned_by: str


def verified_champion(transport: Transport, arena: str, key: str | PathLike[str] | None, head: str | None) -> Champion:
    trusted = None if key is None else trusted_keys(key)
    for _ in range(READINGS):
        described = transport.get(route("arenas", arena))
        # The gate's own head shows a reply that was cut short.
        ledger = _fetch(transport, arena, {described["head"]["hash"], *([] if head is None else [head])})
        _check_signer(ledger.chain, trusted)
        content = {part: value for part, value in described["champion"].items() if part in ("params", "files", "blobs")}
        if hash_json(content) == ledger.champion_id:
            return Champion(
                id=ledger.champion_id,
                params=content["params"],
                files=content["files"],
                blobs=blobs_of(content),
                arena=arena,
                crowned_by=ledger.crowned_by,
                head=ledger.chain.head,
                key=ledger.chain.signers[-1].pem,
                key_id=ledger.chain.signers[-1].id,
                signer_checked=trusted is not None,
            )
    raise LedgerError(
        f"The gate's champion is not {ledger.champion_id}, which its ledger leads to. "
        "It was altered, or crowned by a kind of entry that only a newer package knows."
    )


def _fetch(transport: Transport, arena: str, heads: set[str]) -> Ledger:
    keys = [Key(each["publicKeyPem"]) for each in transport.get(route("keys"))["items"]]
    request = Request("GET", route("arenas", arena, "ledger"))
    return transport.read(request, lambda reply: _follow(reply.lines(), Chain(arena, keys), heads))


def _follow(lines: Iterable[bytes], chain: Chain, heads: set[str]) -> Ledger:
    unmet = set(heads)
    champion_id = ""
    crowned_by = ""
    for seq, line in enumerate(lines):
        try:
            entry = json.loads(line)
            chain.extend(entry)
            crowned = crowned_in(entry)
        except BadEntry as fault:
            raise LedgerError(f"The ledger does not verify at entry {seq}: {fault}.") from None
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as fault:
            raise LedgerError(f"The ledger does not verify at entry {seq}: it is malformed.") from fault
        unmet.discard(chain.head)
        if crowned:
            champion_id = crowned
            crowned_by = chain.head
    if unmet:
        raise LedgerError(
            f"The ledger lacks the entry {min(unmet)!r}. It was restored from a backup, cut short or rewritten."
        )
    return Ledger(chain, champion_id, crowned_by)


def _check_signer(chain: Chain, trusted: list[Key] | None) -> None:
    if trusted is None or {key.pem for key in trusted} & {key.pem for key in chain.signers}:
        return
    raise LedgerError(
        f"The ledger is signed by the key {chain.signers[-1].id}, and no rotation leads to that from the key given. "
        "This may be another gate, or a forged ledger."
    )
