"""hnswlib, compiled for this CPU from the headers in npm's hnswlib-node. conda-forge's build has no AVX instruction."""

import ctypes
import json
import os
import weakref
from ctypes import c_size_t
from pathlib import Path

import numpy

from . import Adapter, compile_driver

M = 16
EF_CONSTRUCTION = 100
MISSING_ID = 2**32 - 1


def create_adapter(task):
    package_directory = Path(task.peersDirectory, "npm/node_modules/hnswlib-node")
    package_version = json.loads((package_directory / "package.json").read_text())["version"]
    space = "InnerProductSpace" if task.metric == "cosine" else "L2Space"
    driver = compile_driver(task, "hnswlib_driver", f"-DSPACE={space}", f"-I{package_directory}/src/hnswlib")
    driver.build_graph.restype = driver.load_graph.restype = ctypes.c_void_p
    dimension = c_size_t(task.dimension)

    def create_search(address):
        graph = ctypes.c_void_p(address)

        def search(queries):
            ids = numpy.full((len(queries), task.k), MISSING_ID, "uint32")
            driver.search_nearest(graph, queries.ctypes, c_size_t(len(queries)), c_size_t(task.k), ids.ctypes)
            return ids

        search.tune = lambda ef: driver.set_ef(graph, c_size_t(ef))
        search.save_index = lambda path: driver.save_graph(graph, os.fsencode(path))
        weakref.finalize(search, driver.free_graph, graph)
        return search

    def build_index(points):
        return create_search(driver.build_graph(dimension, points.ctypes, *map(c_size_t, [len(points), M, EF_CONSTRUCTION])))

    def load_index(path):
        return create_search(driver.load_graph(dimension, os.fsencode(path)))

    return Adapter(f"hnswlib-node {package_version}, -march=native", build_index, load_index, has_native_query_loop=True)
