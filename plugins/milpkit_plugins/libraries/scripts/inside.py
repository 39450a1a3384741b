"""The program inside the sandbox. A reply is its length, a line of JSON, and arrays as safetensors."""

from __future__ import annotations

import json
import math
import os
import pickle
import resource
import socket
import time
import traceback
from functools import cache
from typing import Any

import numpy as np
import safetensors.numpy

from milpkit import Formulation, Instance, formulations_in, to_arrays

FILENAME = "<model-written code>"


def serve() -> None:
    channel = socket.socket(fileno=os.dup(0))
    requests = channel.makefile("rb")
    for standard in (0, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    channel.sendall(b"!")
    text, cpu_seconds, gigabytes, scratch_bytes = pickle.load(requests)
    os.environ["TMPDIR"] = os.environ["HOME"] = os.getcwd()  # noqa: PTH109 - text is wanted.
    for kind, most in {
        resource.RLIMIT_CPU: time.process_time() + 2 * cpu_seconds + 1,
        resource.RLIMIT_AS: gigabytes * 1e9,
        resource.RLIMIT_FSIZE: scratch_bytes,
        resource.RLIMIT_NOFILE: 32,
        resource.RLIMIT_NPROC: 0,
        resource.RLIMIT_CORE: 0,
    }.items():
        hard = resource.getrlimit(kind)[1]
        limit = math.ceil(min(most, 2**62 if hard == resource.RLIM_INFINITY else hard))
        try:
            resource.setrlimit(kind, (limit, limit))
        except (ValueError, OSError):
            if kind != resource.RLIMIT_AS:  # macOS refuses this one, and the parent watches the memory too.
                raise
    while True:
        reply = _answer(text, pickle.load(requests))
        channel.sendall(len(reply).to_bytes(8) + reply)


def _answer(text: str, request: Any) -> bytes:
    try:
        formulation = _formulation(text)
        return _described(formulation) if request is None else _packed(formulation.make(*request))
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = dict(enumerate(map(str.strip, text.split("\n")), 1))
        numbers = [frame.lineno or 0 for frame in frames if frame.filename == FILENAME]
        place = f" at line {numbers[-1]}, `{lines.get(numbers[-1])}`" if numbers else ""
        return _line({"error": f"failed{place}: {type(error).__name__}: {error}"})


@cache
def _formulation(text: str) -> Formulation:
    namespace: dict[str, Any] = {"__name__": "model_written"}
    exec(compile(text, FILENAME, "exec", dont_inherit=True), namespace)
    found = formulations_in(namespace)
    if len(found) != 1:
        raise ValueError(f"the file must have one function under @formulation, not {len(found)}")
    return found[0]


def _described(formulation: Formulation) -> bytes:
    parameters = [
        (p.name, p.role, p.default, p.low, p.high, list(p.choices.items())) for p in formulation.parameters
    ]
    texts = {key: getattr(formulation, key) for key in ("name", "family", "description")}
    return _line(texts | {"parameters": parameters})


def _packed(instance: Instance) -> bytes:
    if not isinstance(instance, Instance):
        raise TypeError("the function must return `model.build()`")
    arrays = to_arrays(instance, point=instance.point)
    names = {key: list(getattr(instance, key) or ()) for key in ("row_names", "column_names")}
    return _line({"sense": instance.sense, "offset": instance.offset, **names}) + safetensors.numpy.save(
        {key: np.ascontiguousarray(array) for key, array in arrays.items() if array is not None}
    )


def _line(record: dict[str, Any]) -> bytes:
    return json.dumps(record).encode() + b"\n"


if __name__ == "__main__":
    serve()
