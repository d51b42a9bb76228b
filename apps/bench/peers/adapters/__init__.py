"""The adapter interface, and functions that several adapters share."""

import ctypes
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy

MINKOWSKI_POWERS = {"euclidean": 2, "cosine": 2, "manhattan": 1, "chebyshev": numpy.inf}


@dataclass
class Adapter:
    """A loaded library. For cosine, points and queries are unit vectors, and task.radius is Euclidean.

    build_index(points) and load_index(path) return search(queries), which returns each query's ids. The search of an
    approximate index also has the attributes tune(search_budget) and save_index(path).
    """

    version: str
    build_index: Callable
    load_index: Callable | None = None
    # True if a C++ loop already makes one library call for each query, so that the mode "one" needs no Python loop.
    has_native_query_loop: bool = False


def split_ids(ids, offsets):
    """Splits ids into an array for each query. As a generator, it runs outside the timed interval."""
    yield from numpy.split(ids, offsets[1:-1].astype(int))


def compile_driver(task, name, *flags):
    """Compiles NAME.cpp of this directory for this CPU, once for each task directory, and loads it."""
    output_path = Path(task.directory, f"{name}.so")
    if not output_path.exists():
        source_path = Path(__file__).with_name(f"{name}.cpp")
        compiler = ["g++", "-O3", "-march=native", "-DNDEBUG", "-shared", "-fPIC"]
        subprocess.run([*compiler, *flags, source_path, "-o", output_path], check=True)
    return ctypes.CDLL(str(output_path))
