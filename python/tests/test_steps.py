"""The decorators, as a worker meets them: a process, with lines in and lines out."""

import json
import subprocess
import sys
import textwrap

import pytest

from heldout import grader, runner

REQUEST = {"strategy": {"params": {"k": 2}, "files": {"a.txt": "é"}}, "case": {"answer": "四"}, "seed": 7}


def serve(body, *, head="def step():", decorator="grader", top="", requests=(REQUEST,)):
    script = "\n".join(
        [
            "import os, sys",
            "from heldout import Failed, Output, Retry, Score, grader, judge, runner",
            top,
            f"@{decorator}",
            head,
            textwrap.indent(textwrap.dedent(body), "    "),
            "step.main()",
        ]
    )
    lines = "".join(json.dumps(request, ensure_ascii=False) + "\n" for request in requests)
    return subprocess.run(
        [sys.executable, "-c", script],
        input=lines,
        capture_output=True,
        encoding="utf-8",
        env={"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
        timeout=120,
    )


def replies(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines() if line]


def test_parameters_are_filled_by_name_whatever_the_locale():
    done = serve(
        "return [seed, files, case, params, strategy, other]",
        head="def step(seed, files, case, *, params, strategy, other=3):",
        decorator="runner",
    )

    strategy = REQUEST["strategy"]
    assert replies(done) == [{"output": [7, {"a.txt": "é"}, {"answer": "四"}, {"k": 2}, strategy, 3]}]


def test_no_kind_of_print_reaches_the_replies():
    done = serve(
        """
        import ctypes
        print('{"metrics": {"by_print": 1}}')
        os.write(1, b'{"failed": "by_descriptor"}\\n')
        os.system("echo by_child")
        ctypes.CDLL(None).puts(b"by_c")
        print("unfinished", end="", file=sys.__stdout__)
        return {"score": 0}
        """,
        requests=[REQUEST] * 2,
    )

    assert replies(done) == [{"metrics": {"score": 0}}] * 2
    for text in ("by_print", "by_descriptor", "by_child", "by_c\n", "unfinished"):
        assert done.stderr.count(text) == 2


def test_a_reply_has_its_own_line_after_an_unfinished_one():
    done = serve("return {'score': 1}", top="print('Loading: ', end='', flush=True)")

    assert done.stdout.splitlines() == ["Loading: ", '{"metrics": {"score": 1}}']


def test_the_function_cannot_eat_later_requests():
    # Longer than a buffer, so that most are still in the pipe.
    requests = [{**REQUEST, "case": "x" * 20_000, "seed": seed} for seed in range(3)]

    done = serve("os.system('cat'); return {'seed': seed}", head="def step(seed):", requests=requests)

    assert [reply["metrics"]["seed"] for reply in replies(done)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit(0)", "SystemExit"),
        ("raise TimeoutError", "TimeoutError"),
        ("import threading; threading.Thread(target=threading.Event().wait).start(); {}['k']", "KeyError"),
        ("pass", "must return its metrics by name"),
        ("return 0.5", "must return its metrics by name"),
        ("return {'failed': 'why'}", 'The metric "failed" must be one number'),
        ("return {'metrics': {'score': 1}}", 'The metric "metrics" must be one number'),
        ("return {'score': [1, 0]}", 'The metric "score" must be one number'),
    ],
)
def test_a_bug_is_a_crash_with_no_reply(body, said):
    done = serve(body, requests=[REQUEST] * 2)

    assert (done.returncode, done.stdout) == (1, "")
    assert said in done.stderr


@pytest.mark.parametrize("decorator", ["grader", "runner"])
def test_failed_and_retry_are_replies_and_the_loop_goes_on(decorator):
    done = serve(
        """
        if seed == 0: raise Failed(ValueError("no prompt"), log="looked", artifacts={"a.txt": "b"})
        if seed == 1: raise Retry("busy", after_seconds=30)
        if seed == 2: raise Retry("down")
        return Failed("returned")
        """,
        head="def step(seed):",
        decorator=decorator,
        requests=[{**REQUEST, "seed": seed} for seed in range(4)],
    )

    assert replies(done) == [
        {"failed": "no prompt", "log": "looked", "artifacts": {"a.txt": "b"}},
        {"retry": "busy", "retryAfter": 30},
        {"retry": "down"},
        {"failed": "returned"},
    ]


def test_numbers_of_any_library_are_scores():
    done = serve(
        """
        import decimal, fractions, numpy as np
        metrics = {
            "a": np.float32(0.5), "b": np.int64(3), "c": np.bool_(True), "d": np.array(0.25), "e": np.array([[2]]),
            "f": decimal.Decimal("0.75"), "g": fractions.Fraction(1, 4), "h": np.longdouble(1.5), "i": None,
            "j": np.float32("inf"),
        }
        return Score(metrics, feasible=np.bool_(False))
        """
    )

    numbers = [0.5, 3, True, 0.25, 2, 0.75, 0.25, 1.5, None, float("inf")]
    assert replies(done) == [{"metrics": dict(zip("abcdefghij", numbers, strict=True)), "feasible": False}]


def test_a_score_may_show_what_the_strategy_answered():
    done = serve('return Score({"correct": 0}, output="")')

    assert replies(done) == [{"metrics": {"correct": 0}, "output": ""}]


def test_an_output_may_hold_arrays_and_come_with_artifacts():
    done = serve(
        """
        import numpy as np, pathlib
        artifacts = {"t.txt": "text", "b.bin": b"\\0\\1\\2", "p.png": pathlib.Path("out/p.png")}
        return Output({"rows": np.eye(2), "failed": np.int8(2)}, log="done", artifacts=artifacts)
        """,
        decorator="runner",
    )

    assert replies(done) == [
        {
            "output": {"rows": [[1, 0], [0, 1]], "failed": 2},
            "log": "done",
            "artifacts": {"t.txt": "text", "b.bin": {"base64": "AAEC"}, "p.png": {"path": "out/p.png"}},
        }
    ]


def test_an_async_function_keeps_one_event_loop():
    done = serve(
        "loops.append(asyncio.get_running_loop()); return {'loops': len(set(loops))}",
        head="async def step():",
        top="import asyncio; loops = []",
        requests=[REQUEST] * 2,
    )

    assert replies(done) == [{"metrics": {"loops": 1}}] * 2


def test_a_grader_that_wants_an_output_is_told_that_it_needs_a_run_step():
    done = serve("return {'score': 1}", head="def step(output):")

    assert (done.returncode, done.stdout) == (1, "")
    assert 'if its evaluator has a "run" step' in done.stderr


def test_a_judge_names_a_winner_or_none_and_a_boolean_is_a_crash():
    pairs = [["a", "bb"], ["aa", "b"], ["a", "b"], ["", ""]]
    done = serve(
        """
        first, second = map(len, outputs)
        return True if first == 0 else None if first == second else int(second < first)
        """,
        head="def step(outputs):",
        decorator="judge",
        requests=[{"case": None, "outputs": pair, "seed": 1} for pair in pairs],
    )

    assert [json.loads(line)["winner"] for line in done.stdout.splitlines() if line] == [0, 1, None]
    assert done.returncode == 1
    assert "must return 0, 1 or None" in done.stderr


def test_a_step_imports_neither_http_nor_cryptography():
    done = serve("return [name for name in ('ssl', 'cryptography') if name in sys.modules]", decorator="runner")

    assert replies(done) == [{"output": []}]


def test_a_parameter_that_no_request_has_is_refused_at_once():
    with pytest.raises(TypeError, match='No request has "answer"'):
        grader(lambda answer: {})
    with pytest.raises(TypeError, match='No request has "output"'):
        runner(lambda output: 1)


def test_the_function_can_still_be_called():
    @grader
    def grade(case, output):
        return {"correct": case == output}

    assert (grade.__name__, grade(1, output=1)) == ("grade", {"correct": True})
