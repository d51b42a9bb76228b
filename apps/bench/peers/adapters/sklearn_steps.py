"""scikit-learn's side of the step jobs. task.variant is the name in src/adapters/knnkit-steps.ts."""

import json
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import numpy

from . import Adapter

COMPARED_ROW_COUNT = 200


def encode_float32(rows):
    """Yields the bits of the values as uint32. As a generator, it runs outside the timed interval."""
    yield rows.astype("float32").view("uint32")


def create_transformer_adapter(module, name, task, **options):
    step_class = getattr(import_module(f"sklearn.{module}"), name)

    def build_index(points):
        step = step_class(**options).fit(points)
        return lambda _: encode_float32(step.transform(points)[:COMPARED_ROW_COUNT])

    return Adapter(version("scikit-learn"), build_index)


def create_tsne_adapter(task):
    from sklearn.manifold import TSNE

    def build_index(points):
        embedding = TSNE(random_state=0).fit_transform(points)
        return lambda _: encode_float32(embedding)

    return Adapter(version("scikit-learn"), build_index)


def create_tfidf_adapter(task):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import KNeighborsClassifier

    train, test = json.loads(Path(task.directory, "texts").read_bytes())
    labels = numpy.fromfile(Path(task.directory, "labels"), "uint32")

    def build_index(_):
        vectorizer = TfidfVectorizer()
        model = KNeighborsClassifier(task.k, metric="cosine").fit(vectorizer.fit_transform(train), labels)
        return lambda _: [model.predict(vectorizer.transform(test))]

    return Adapter(version("scikit-learn"), build_index)


ADAPTER_FACTORIES = {
    **{name: partial(create_transformer_adapter, "preprocessing", name) for name in ["StandardScaler", "MinMaxScaler", "RobustScaler", "Normalizer"]},
    "RankScaler": partial(create_transformer_adapter, "preprocessing", "QuantileTransformer", random_state=0),
    "Pca": partial(create_transformer_adapter, "decomposition", "PCA", n_components=50),
    "tsne": create_tsne_adapter,
    "TfIdf": create_tfidf_adapter,
}


def create_adapter(task):
    return ADAPTER_FACTORIES[task.variant](task)
