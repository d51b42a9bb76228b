"""The pandas and scikit-learn equivalent of `knnkit train` on a numeric table, and the time of pandas.read_csv."""

import json
import sys
import time

import pandas as pd


def train_model(path, target, stride):
    """Tries every `stride`-th k. scikit-learn has no learned column weights, so that search is omitted."""
    from joblib import Parallel, delayed
    from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import QuantileTransformer, StandardScaler

    points = pd.read_csv(path)
    labels = pd.factorize(points.pop(target))[0]
    train_points, test_points, train_labels, test_labels = train_test_split(
        points.to_numpy(float), labels, test_size=0.2, stratify=labels, random_state=0
    )
    grid = {
        "scale": [StandardScaler(), QuantileTransformer()],
        "knn__metric": ["euclidean", "manhattan"],
        "knn__weights": ["uniform", "distance"],
        "knn__n_neighbors": list(range(1 + stride // 2, 31, stride)),
    }
    model = Pipeline([("scale", "passthrough"), ("knn", KNeighborsClassifier())])
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    # The workers start before the timed interval, so that only the search is extrapolated.
    Parallel(n_jobs=-1)(delayed(repr)(model) for _ in range(64))
    start = time.perf_counter()
    search = GridSearchCV(model, grid, cv=folds, n_jobs=-1, refit=False).fit(train_points, train_labels)
    search_ms = 1000 * (time.perf_counter() - start)
    score = model.set_params(**search.best_params_).fit(train_points, train_labels).score(test_points, test_labels)
    return {"score": score, "searchMs": search_ms}


def time_reading(path):
    start = time.perf_counter()
    pd.read_csv(path)
    return {"ms": 1000 * (time.perf_counter() - start)}


if __name__ == "__main__":
    job, path, *arguments = sys.argv[1:]
    print(json.dumps(time_reading(path) if job == "read" else train_model(path, arguments[0], int(arguments[1]))))
