import hashlib
import json
import os

import pytest

from heldout import Blob, BlobDamaged, GateProblem, HeldoutError, Strategy


def binary(size=1000):
    return b"\0" + os.urandom(size - 1)


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_folder_is_promoted_and_saved_whole(client, arena, tmp_path):
    files = {"score.txt": b"1", "models/large.bin": binary(3_000_000), "start.sh": b"#!/bin/sh\n"}
    source = written(tmp_path / "source", {**files, ".env": b"KEY=1"})
    (source / "start.sh").chmod(0o755)

    assert client.submit(arena, folder=source).won
    champion = client.champion(arena)
    saved = client.save(champion, tmp_path / "deployed" / champion.id)

    assert champion.blobs["models/large.bin"] == Blob(hashlib.sha256(files["models/large.bin"]).hexdigest(), 3_000_000)
    assert contents(saved) == files
    assert os.access(saved / "start.sh", os.X_OK)
    assert client.save(champion, saved) == saved
    (saved / "models/large.bin").write_bytes(binary())
    with pytest.raises(FileExistsError, match=r"large\.bin"):
        client.save(champion, saved)


def test_files_have_the_id_that_the_command_gives(gate, client, arena, tmp_path):
    half = b"a" * 500_000
    folder = written(
        tmp_path / "tree", {"score.txt": b"1", "a": half, "b": half, "bom": b"\xef\xbb\xbf", "m": binary()}
    )
    singles = written(tmp_path / "singles", {"long.txt": half * 3, "wide.txt": "é".encode("utf-16"), "x.bin": binary()})
    paths = {path.name: path for path in singles.iterdir()}
    flags = [part for path in paths.values() for part in ("--file", path)]

    expected = json.loads(gate.cli("submit", arena, "--dir", folder, *flags, "--dry-run", "--json"))["strategy"]
    strategy = client.practice(arena, folder=folder, files=paths, cases=1).strategy

    assert strategy.id == expected["id"]
    assert sorted(strategy.blobs) == ["b", "long.txt", "m", "x.bin"]


def test_bytes_are_sent_once(relayed, arena):
    client, lines = relayed(lambda _, forward: forward())
    files = {"score.txt": "1", "model.bin": binary()}

    client.practice(arena, files=files, cases=1)
    client.practice(arena, files=files, cases=1)

    assert len([line for line in lines if line.startswith("PUT")]) == 1


@pytest.mark.parametrize("size", [1000, 300_000])
def test_a_damaged_blob_is_not_saved(gate, client, arena, tmp_path, size):
    strategy = client.practice(arena, files={"score.txt": "1", "model.bin": binary(size)}, cases=1).strategy
    (gate.folder / ".heldout/blobs" / strategy.blobs["model.bin"].hash).write_bytes(binary(size))

    with pytest.raises((BlobDamaged, GateProblem), match="changed or cut short"):
        client.save(strategy, tmp_path / "out")

    assert list(tmp_path.iterdir()) == []


def test_other_bytes_than_the_strategy_names_are_not_saved(relayed, arena, tmp_path):
    def swap(line, forward):
        reply = forward()
        if line.startswith("GET /v1/blobs/"):
            reply.body = binary()
        return reply

    client, _ = relayed(swap)
    strategy = client.practice(arena, files={"score.txt": "1", "model.bin": binary()}, cases=1).strategy

    with pytest.raises(BlobDamaged, match="does not have the hash"):
        client.save(strategy, tmp_path / "out")


@pytest.mark.parametrize("name", ["../outside", "/outside", ".git/config"])
def test_no_name_leads_out_of_the_folder(client, tmp_path, name):
    with pytest.raises(HeldoutError, match="not a plain path"):
        client.save(Strategy("an id", {}, {name: ""}), tmp_path / "out")


def test_a_link_out_of_a_folder_is_refused(client, arena, tmp_path):
    written(tmp_path, {"key": b"secret", "tree/score.txt": b"1"})
    (tmp_path / "tree/link").symlink_to(tmp_path / "key")

    with pytest.raises(ValueError, match="is a link to"):
        client.submit(arena, folder=tmp_path / "tree")
