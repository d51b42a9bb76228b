"""scikit-learn's NearestNeighbors. task.variant is its algorithm."""

from importlib.metadata import version

from sklearn.neighbors import NearestNeighbors

from . import Adapter


def create_adapter(task):
    def build_index(points):
        metric = "euclidean" if task.metric == "cosine" else task.metric
        model = NearestNeighbors(n_neighbors=task.k, algorithm=task.variant, metric=metric).fit(points)
        if task.mode == "within":
            return lambda queries: model.radius_neighbors(queries, task.radius)[1]
        return lambda queries: model.kneighbors(queries)[1]

    return Adapter(version("scikit-learn"), build_index)
