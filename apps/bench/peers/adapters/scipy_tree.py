"""SciPy's KDTree."""

from importlib.metadata import version

from scipy.spatial import KDTree

from . import MINKOWSKI_POWERS, Adapter


def create_adapter(task):
    def build_index(points):
        tree, p = KDTree(points), MINKOWSKI_POWERS[task.metric]
        if task.mode == "within":
            return lambda queries: tree.query_ball_point(queries, task.radius, p=p)
        return lambda queries: tree.query(queries, k=task.k, p=p)[1]

    return Adapter(version("scipy"), build_index)
