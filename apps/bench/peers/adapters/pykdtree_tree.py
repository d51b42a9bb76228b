"""pykdtree's KDTree."""

from importlib.metadata import version

from pykdtree.kdtree import KDTree

from . import Adapter


def create_adapter(task):
    def build_index(points):
        tree = KDTree(points)
        return lambda queries: tree.query(queries, k=task.k)[1]

    return Adapter(version("pykdtree"), build_index)
