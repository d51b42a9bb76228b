"""The process of an implementation that runs in Python. See src/harness/protocol.ts.

Each module in adapters/ defines create_adapter(task), which imports its library and returns an Adapter.
"""

import gc
import json
import sys
import time
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import numpy


def send_reply(**message):
    print(json.dumps(message), flush=True)


def run_timed(operation):
    start = time.perf_counter()
    result = operation()
    send_reply(ms=1000 * (time.perf_counter() - start))
    return result


def normalize_rows(rows):
    """Returns unit vectors, whose Euclidean order is their cosine order: every peer's fastest cosine search."""
    norms = numpy.sqrt(numpy.einsum("ij,ij->i", rows, rows))
    return rows / numpy.where(norms > 0, norms, 1)[:, None]


def write_results(directory, id_lists):
    id_lists = list(id_lists)
    numpy.array([numpy.size(ids) for ids in id_lists], "uint32").tofile(directory / "counts")
    numpy.concatenate([numpy.ravel(ids) for ids in id_lists]).astype("uint32").tofile(directory / "ids")


def serve_commands(task):
    directory = Path(task.directory)
    points, queries = (
        numpy.fromfile(directory / name, task.type).reshape(-1, task.dimension) for name in ["points", "queries"]
    )
    if task.type == "uint8" and task.metric != "bitHamming":  # Peers accept uint8 only as packed bits.
        task.type = "float32"
        points, queries = points.astype(task.type), queries.astype(task.type)
    prepare_rows = normalize_rows if task.metric == "cosine" else lambda rows: rows
    if task.metric == "cosine" and task.mode == "within":
        task.radius = (2 * task.radius) ** 0.5
    try:
        adapter = import_module(f"adapters.{task.adapter}").create_adapter(task)
    except (ImportError, FileNotFoundError) as error:
        return send_reply(notInstalled=str(error))
    send_reply(version=adapter.version)

    def run_queries(query_count):
        rows = prepare_rows(queries[:query_count])
        if task.mode == "one" and not adapter.has_native_query_loop:
            return [search(rows[index : index + 1]) for index in range(query_count)]
        return search(rows)

    for line in sys.stdin:
        command, argument = json.loads(line)
        if command == "build":
            search = results = None
            gc.collect()
            search = run_timed(lambda: adapter.build_index(prepare_rows(points)))
        elif command == "query":
            results = run_timed(lambda: run_queries(argument))
        elif command == "tune":
            run_timed(lambda: search.tune(argument))
        elif command == "save-index":
            run_timed(lambda: search.save_index(argument))
        elif command == "load-index":
            search = run_timed(lambda: adapter.load_index(argument))
        else:
            run_timed(lambda: write_results(directory, results))


serve_commands(SimpleNamespace(**json.loads(sys.argv[1])))
