"""Times scikit-learn on one case of the sweep, with its default choice of algorithm. See src/sweep/features.ts."""
import json
import sys
import warnings
from time import perf_counter

import numpy as np
from sklearn import decomposition, impute, metrics, model_selection, neighbors, pipeline, preprocessing

warnings.simplefilter("ignore")
case = json.loads(sys.argv[1])
row_count, dimension, k, feature = case["rowCount"], case["dimension"], case["k"], case["feature"]
values = np.fromfile(sys.argv[2]).reshape(-1, dimension)
targets = values[:row_count, 0].copy()
labels = np.abs(np.floor(targets)).astype(int) % 3
if feature == "impute":
    values.reshape(-1)[: row_count * dimension : 199] = np.nan
if case["metric"] == "haversine":
    values = np.radians(values)
if case["metric"] == "jaccard":
    values = values != 0
points, queries = values[:row_count], values[row_count:]
if case["callMode"] == "nested":
    points, queries = points.tolist(), queries.tolist()


def create_search():
    options = {"metric": case["metric"], "p": 3 if case["metric"] == "minkowski" else 2}
    if case["metric"] == "mahalanobis":
        options.update(algorithm="ball_tree", metric_params={"VI": np.linalg.inv(np.cov(points.T))})
    model = neighbors.NearestNeighbors(n_neighbors=k, radius=4 / row_count**0.2, **options).fit(points)
    if feature == "within":
        return lambda batch: model.radius_neighbors(batch, sort_results=True)
    if case["callMode"] == "one by one":
        return lambda batch: [model.kneighbors(query[None]) for query in batch]
    return model.kneighbors


def create_classifier():
    return neighbors.KNeighborsClassifier(k)


# Each function fits an estimator and returns its query method.
QUERY_FEATURES = {
    "search": create_search,
    "within": create_search,
    "pairwise": lambda: lambda batch: metrics.pairwise_distances(batch, points),
    "classify": lambda: create_classifier().fit(points, labels).predict,
    "regress": lambda: neighbors.KNeighborsRegressor(k, weights="distance").fit(points, targets).predict,
    "probabilities": lambda: create_classifier().fit(points, labels).predict_proba,
    "pipeline": lambda: pipeline.make_pipeline(preprocessing.StandardScaler(), create_classifier()).fit(points, labels).predict,
    "centroids": lambda: neighbors.NearestCentroid().fit(points, labels).predict,
    "density": lambda: neighbors.KernelDensity(bandwidth=1).fit(points).score_samples,
}
FIT_ONLY_FEATURES = {
    "graph": lambda: neighbors.NearestNeighbors(n_neighbors=k).fit(points).kneighbors(),
    "cross-validate": lambda: model_selection.cross_val_score(create_classifier(), points, labels, cv=5),
    "outliers": lambda: neighbors.LocalOutlierFactor(k).fit(points),
    "impute": lambda: impute.KNNImputer(n_neighbors=k).fit_transform(points),
    "standardize": lambda: preprocessing.StandardScaler().fit_transform(points),
    "min-max": lambda: preprocessing.MinMaxScaler().fit_transform(points),
    "robust scale": lambda: preprocessing.RobustScaler().fit_transform(points),
    "normalize": lambda: preprocessing.Normalizer().fit_transform(points),
    "pca": lambda: decomposition.PCA(5).fit_transform(points),
}


def run_timed(call):
    start = perf_counter()
    return call(), 1000 * (perf_counter() - start)


# On a million rows, a scan that is not a matrix product needs about a minute for all the queries.
is_slow = row_count > 10_000 and (case["callMode"] == "one by one" or case["metric"] in ("cosine", "hamming", "jaccard"))
timed_queries = queries[:20] if is_slow else queries
times = []
while len(times) < 2 or (len(times) < 30 and sum(times) < 700):
    run_queries, ms = run_timed(QUERY_FEATURES.get(feature) or FIT_ONLY_FEATURES[feature])
    if feature in QUERY_FEATURES:
        ms += run_timed(lambda: run_queries(timed_queries))[1] * len(queries) / len(timed_queries)
    times.append(ms)
print(json.dumps({"name": "~" * is_slow + "scikit-learn", "coldMs": times[0], "warmMs": min(times[1:])}))
