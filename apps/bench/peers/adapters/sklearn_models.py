"""scikit-learn's side of the model jobs. task.variant is the name in src/adapters/knnkit-models.ts."""

from importlib.metadata import version
from pathlib import Path

import numpy

from . import Adapter


def create_fit_predict_adapter(task):
    from sklearn.neighbors import KNeighborsClassifier

    labels = numpy.fromfile(Path(task.directory, "labels"), "uint32")

    def build_index(points):
        model = KNeighborsClassifier(task.k).fit(points, labels)
        return lambda queries: [model.predict(queries)]

    return Adapter(version("scikit-learn"), build_index)


def create_select_k_adapter(task):
    from sklearn.model_selection import GridSearchCV, PredefinedSplit
    from sklearn.neighbors import KNeighborsClassifier

    labels = numpy.fromfile(Path(task.directory, "labels"), "uint32")
    folds = PredefinedSplit(numpy.arange(len(labels)) % 5)
    grid = [{"n_neighbors": range(1, task.k + 1), "weights": [weights]} for weights in ["uniform", "distance"]]

    def build_index(points):
        search = GridSearchCV(KNeighborsClassifier(), grid, cv=folds, refit=False).fit(points, labels)
        return lambda _: [numpy.round(1e6 * search.cv_results_["mean_test_score"])]

    return Adapter(version("scikit-learn"), build_index)


ADAPTER_FACTORIES = {"fitPredict": create_fit_predict_adapter, "selectK": create_select_k_adapter}


def create_adapter(task):
    return ADAPTER_FACTORIES[task.variant](task)
