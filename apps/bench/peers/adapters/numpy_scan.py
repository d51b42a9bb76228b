"""A scan for one query: a matrix-vector product and argpartition."""

import numpy

from . import Adapter


def create_adapter(task):
    def build_index(points):
        half_squared_norms = numpy.einsum("ij,ij->i", points, points) / 2

        def search(queries):
            scores = half_squared_norms - points @ queries[0]
            ids = numpy.argpartition(scores, task.k - 1)[: task.k]
            return ids[numpy.argsort(scores[ids])]

        return search

    return Adapter(numpy.__version__, build_index)
