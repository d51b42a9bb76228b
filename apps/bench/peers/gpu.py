"""Times PyTorch's matmul and topk on a CUDA device: gpu.py DIRECTORY DIMENSION METRIC K RUN_COUNT.

The points are on the device beforehand. As for knnkit, a timed search starts with the queries in host memory and ends
with the results there. It writes the ids of each precision to DIRECTORY, and prints the times as JSON.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
import torch

PRECISIONS = {"fp32": (torch.float32, False), "tf32": (torch.float32, True), "fp16": (torch.float16, False)}
# The numbers of elements of the score matrix to try. The fastest is reported.
BLOCK_SIZES = (2**26, 2**28, 2**30, 2**32)
SINGLE_QUERY_COUNT = 100


def measure_ms(function):
    torch.cuda.synchronize()
    start = time.perf_counter()
    function()
    torch.cuda.synchronize()
    return 1000 * (time.perf_counter() - start)


class FlatIndex:
    """Ranks by q.x - |x|^2 / 2, or by q.x for the other metrics."""

    def __init__(self, points, metric, dtype):
        if metric == "cosine":
            points = torch.nn.functional.normalize(points)
        # A power of two changes no rounding, and keeps the scores within the range of fp16.
        self.scale = 2.0 ** -torch.log2(points.norm(dim=1).max()).ceil().item()
        points = points * self.scale
        self.bias = (-0.5 * points.square().sum(1)).to(dtype) if metric == "euclidean" else None
        self.points = points.to(dtype)

    def search(self, queries, k, block_size):
        queries = (torch.from_numpy(queries).cuda() * self.scale).to(self.points.dtype)
        results = [
            torch.nn.functional.linear(block, self.points, self.bias).topk(k)
            for block in queries.split(max(block_size // len(self.points), 1))
        ]
        return [torch.cat(parts).cpu() for parts in zip(*results)]


def time_precision(index, queries, k, run_count):
    free_bytes, _ = torch.cuda.mem_get_info()
    block_sizes = [size for size in BLOCK_SIZES if 12 * size < free_bytes] or [2**24]
    batch_ms, block_size = min(
        (measure_ms(lambda: index.search(queries, k, size)), size) for size in block_sizes for _ in range(run_count + 1)
    )
    single_times = [measure_ms(lambda: index.search(query[None], k, 1)) for query in queries[:SINGLE_QUERY_COUNT]]
    return {"batchMs": batch_ms, "singleMs": statistics.median(single_times)}, index.search(queries, k, block_size)[1]


def main(directory, dimension, metric, k, run_count):
    points, queries = (np.fromfile(directory / name, np.float32).reshape(-1, dimension) for name in ("points", "queries"))
    torch.zeros(1).cuda()
    upload_ms = measure_ms(lambda: torch.from_numpy(points).cuda())
    results = []
    for name, (dtype, allows_tf32) in PRECISIONS.items():
        torch.backends.cuda.matmul.allow_tf32 = allows_tf32
        times, ids = time_precision(FlatIndex(torch.from_numpy(points).cuda(), metric, dtype), queries, k, run_count)
        ids.numpy().astype(np.uint32).tofile(directory / name)
        results.append({"precision": name, "uploadMs": upload_ms, **times})
        torch.cuda.empty_cache()
    print(json.dumps({"version": torch.__version__, "device": torch.cuda.get_device_name(), "results": results}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3], int(sys.argv[4]), int(sys.argv[5]))
