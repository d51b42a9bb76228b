"""FAISS's exact indexes: IndexFlat, and IndexBinaryFlat for the metric bitHamming."""

import faiss

from . import MINKOWSKI_POWERS, Adapter, split_ids

METRIC_TYPES = {
    "euclidean": faiss.METRIC_L2,
    "cosine": faiss.METRIC_INNER_PRODUCT,
    "manhattan": faiss.METRIC_L1,
    "chebyshev": faiss.METRIC_Linf,
}
# The instruction set is part of the version, so that a report shows a build without AVX.
VERSION = f"{faiss.__version__} {faiss.get_compile_options().replace('OPTIMIZE', '').strip()}"


def create_adapter(task):
    if task.mode == "within" and MINKOWSKI_POWERS.get(task.metric) != 2:
        raise NotImplementedError(f"FAISS's radius search is not supported with the metric {task.metric}")

    def build_index(points):
        if task.metric == "bitHamming":
            index = faiss.IndexBinaryFlat(8 * task.dimension)
        else:
            index = faiss.IndexFlat(task.dimension, METRIC_TYPES[task.metric])
        index.add(points)

        def search_within(queries):
            threshold = 1 - task.radius**2 / 2 if task.metric == "cosine" else task.radius**2
            offsets, _, ids = index.range_search(queries, threshold)
            return split_ids(ids, offsets)

        return search_within if task.mode == "within" else lambda queries: index.search(queries, task.k)[1]

    return Adapter(VERSION, build_index)
