"""FAISS's approximate indexes, with exact reranking. task.variant is "fastscan", or the bit count of an IndexLSH."""

import faiss

from . import Adapter
from .faiss_flat import METRIC_TYPES, VERSION

FASTSCAN_RERANK_FACTOR = 10


def create_fastscan_index(task, row_count):
    list_count = min(row_count, round(2 * row_count**0.5))
    # The subquantizer count must divide the dimension.
    subquantizer_count = task.dimension if task.dimension % 2 else task.dimension // 2
    return faiss.index_factory(task.dimension, f"IVF{list_count},PQ{subquantizer_count}x4fs", METRIC_TYPES[task.metric])


def create_adapter(task):
    is_fastscan = task.variant == "fastscan"

    def create_search(index):
        def search(queries):
            return index.search(queries, task.k)[1]

        def set_probe_count(probe_count):
            index.k_factor = FASTSCAN_RERANK_FACTOR
            faiss.extract_index_ivf(index.base_index).nprobe = probe_count

        def set_rerank_count(rerank_count):
            index.k_factor = rerank_count / task.k

        search.tune = set_probe_count if is_fastscan else set_rerank_count
        search.save_index = lambda path: faiss.write_index(index, path)
        return search

    def build_index(points):
        if is_fastscan:
            base_index = create_fastscan_index(task, len(points))
        else:
            # A random rotation, and each bit's threshold at its median.
            base_index = faiss.IndexLSH(task.dimension, int(task.variant), True, True)
        index = faiss.IndexRefineFlat(base_index)
        index.train(points)
        index.add(points)
        return create_search(index)

    return Adapter(VERSION, build_index, lambda path: create_search(faiss.read_index(path)))
