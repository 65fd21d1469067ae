"""Writes the hidden tests and the practice tests. They are drawn anew each time, so no repository holds them."""

import json
import random
from pathlib import Path

UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
HIDDEN = 200
PRACTICE = 30

tests: dict[str, int] = {}
while len(tests) < HIDDEN + PRACTICE:
    chosen = random.sample(list(UNITS), random.randint(1, 3))
    parts = {unit: random.randint(1, 59) for unit in UNITS if unit in chosen}
    text = random.choice(["", " "]).join(f"{count}{unit}" for unit, count in parts.items())
    tests[text] = sum(count * UNITS[unit] for unit, count in parts.items())

lines = [json.dumps({"text": text, "seconds": seconds}) + "\n" for text, seconds in tests.items()]
Path("cases.jsonl").write_text("".join(lines[:HIDDEN]))
Path("practice.jsonl").write_text("".join(lines[HIDDEN:]))
print(f"Wrote {HIDDEN} hidden tests and {PRACTICE} for practice.")
