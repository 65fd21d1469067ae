"""The decorators, and the loop that answers a worker's requests."""

import inspect
import os
import sys
import traceback
from collections.abc import Awaitable, Callable
from functools import cache, update_wrapper
from typing import TYPE_CHECKING, Any, Generic, NoReturn, ParamSpec, TypeVar

from .channel import channel, flush_log
from .replies import (
    Failed,
    Metrics,
    Reply,
    Retry,
    Score,
    failed_reply,
    output_reply,
    retry_reply,
    score_reply,
    winner_reply,
)

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

Params = ParamSpec("Params")
Result = TypeVar("Result")
Graded = TypeVar("Graded", bound=Metrics | Score | Awaitable[Metrics | Score])

RUNNING_FIELDS = ("case", "seed", "strategy", "params", "files")
GRADING_FIELDS = (*RUNNING_FIELDS, "output")
JUDGING_FIELDS = ("case", "seed", "outputs")

# Under a worker, a library that is imported after this one must not be able to print a reply as it loads.
if "HELDOUT_PROCESS_MARKER" in os.environ:
    channel()


def grader(function: Callable[Params, Graded]) -> "Step[Params, Graded]":
    """Makes an evaluator's `command` of a function that returns metrics by name, or a `Score`.

    Its parameters name what it needs: `case` and `seed`, and either `strategy`, `params` and `files`, or after a `run`
    step `output`. Call its `main()` at the end of the script.
    """
    return Step(function, GRADING_FIELDS, score_reply)


def runner(function: Callable[Params, Result]) -> "Step[Params, Result]":
    """Makes an evaluator's `run` step of a function that returns any JSON value, or an `Output`.

    Its parameters name what it needs: `case`, `seed`, `strategy`, `params` or `files`. Call its `main()` at the end of
    the script.
    """
    return Step(function, RUNNING_FIELDS, output_reply)


def judge(function: Callable[Params, Result]) -> "Step[Params, Result]":
    """Makes a pairwise evaluator's `command` of a function that returns the better of two outputs: 0, 1 or None.

    Its parameters name what it needs: `case`, `seed` or `outputs`. Call its `main()` at the end of the script.
    """
    return Step(function, JUDGING_FIELDS, winner_reply)


class Step(Generic[Params, Result]):
    """A function that can still be called as it was written, and that `main` serves to a worker."""

    def __init__(
        self, function: Callable[Params, Result], fields: tuple[str, ...], reply_of: Callable[[object], Reply]
    ) -> None:
        update_wrapper(self, function)
        self._function: Callable[..., Result] = function
        self._reply_of = reply_of
        self._signature = inspect.signature(function)
        for parameter in self._signature.parameters.values():
            if _is_required(parameter) and parameter.name not in fields:
                raise TypeError(f'No request has "{parameter.name}". Name parameters from: {", ".join(fields)}.')

    def __call__(self, *args: Params.args, **kwargs: Params.kwargs) -> Result:
        return self._function(*args, **kwargs)

    def main(self) -> None:
        """Answers each request on stdin until it ends. Any exception but `Failed` and `Retry` ends the process."""
        try:
            for request in channel().requests():
                channel().send(self._answer(request))
        except BaseException:
            _crash()

    def _answer(self, request: dict[str, Any]) -> Reply:
        arguments = self._arguments(request)
        try:
            result: object = self._function(**arguments)
            if inspect.isawaitable(result):
                result = _event_loop().run_until_complete(result)
            if isinstance(result, Failed | Retry):
                raise result
        except Failed as failed:
            return failed_reply(failed)
        except Retry as retry:
            return retry_reply(retry)
        return self._reply_of(result)

    def _arguments(self, request: dict[str, Any]) -> dict[str, Any]:
        offered = {**request, **request.get("strategy", {})}
        parameters = self._signature.parameters
        for name, parameter in parameters.items():
            if _is_required(parameter) and name not in offered:
                raise TypeError(
                    f'The function takes "{name}", but the request has only: {", ".join(offered)}. '
                    'A grader gets "output" if its evaluator has a "run" step, and the strategy if it has none.'
                )
        if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
            return offered
        return {name: value for name, value in offered.items() if name in parameters}


def _is_required(parameter: inspect.Parameter) -> bool:
    is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not is_variadic


@cache
def _event_loop() -> "AbstractEventLoop":
    """One for all calls, since a model's client keeps connections that belong to the loop that opened them."""
    import asyncio

    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    return loop


def _crash() -> NoReturn:
    try:
        flush_log()
        traceback.print_exc(file=sys.__stderr__)
    finally:
        # An ordinary exit waits for threads, which would turn the crash into a time-out.
        os._exit(1)
