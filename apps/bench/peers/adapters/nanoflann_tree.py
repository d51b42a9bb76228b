"""nanoflann's k-d tree, through nanoflann_driver.cpp."""

import ctypes
import sys
import weakref
from ctypes import c_size_t
from pathlib import Path

import numpy

from . import MINKOWSKI_POWERS, Adapter, compile_driver, split_ids


def create_adapter(task):
    metadata_path = next(Path(sys.prefix, "conda-meta").glob("nanoflann-*"), None)
    if metadata_path is None:
        raise ImportError(f"nanoflann is not installed in {sys.prefix}")
    scalar = "float" if task.type == "float32" else "double"
    # nanoflann recommends L2_Simple for two or three dimensions.
    metric = "L1" if task.metric == "manhattan" else "L2_Simple" if task.dimension <= 3 else "L2"
    macros = [f"-DDIMENSION={task.dimension}", f"-DSCALAR={scalar}", f"-DMETRIC={metric}_Adaptor"]
    driver = compile_driver(task, "nanoflann_driver", *macros, f"-I{sys.prefix}/include")
    driver.build_tree.restype = ctypes.c_void_p
    driver.search_within.restype = ctypes.POINTER(ctypes.c_uint32)

    def build_index(points):
        tree = ctypes.c_void_p(driver.build_tree(points.ctypes, c_size_t(len(points))))

        def search_nearest(queries):
            ids = numpy.empty((len(queries), task.k), "uint32")
            distances = numpy.empty(ids.shape, task.type)
            driver.search_nearest(tree, queries.ctypes, c_size_t(len(queries)), c_size_t(task.k), ids.ctypes, distances.ctypes)
            return ids

        def search_within(queries):
            offsets = numpy.zeros(len(queries) + 1, "uint64")
            radius = ctypes.c_double(task.radius ** MINKOWSKI_POWERS[task.metric])
            ids = driver.search_within(tree, queries.ctypes, c_size_t(len(queries)), radius, offsets.ctypes)
            return split_ids(numpy.ctypeslib.as_array(ids, (int(offsets[-1]),)), offsets)

        search = search_within if task.mode == "within" else search_nearest
        search.points = points  # The tree holds a pointer to this array.
        weakref.finalize(search, driver.free_tree, tree)
        return search

    return Adapter(metadata_path.name.split("-")[1], build_index, has_native_query_loop=True)
