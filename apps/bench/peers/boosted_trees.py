"""Scores scikit-learn's HistGradientBoosting, with its defaults, on a training file and a test file."""

import json
import sys

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.metrics import log_loss, roc_auc_score

# The model refuses a column with more categories.
MAX_CATEGORY_COUNT = 255


def score_model(train_path, test_path, target, task):
    train, test = (pd.read_csv(path, keep_default_na=False, na_values=["", "NA"]) for path in (train_path, test_path))
    train_targets, test_targets = train.pop(target), test.pop(target)
    for name in train.select_dtypes(exclude="number"):
        categories = sorted(train[name].value_counts().index[:MAX_CATEGORY_COUNT])
        for table in (train, test):
            table[name] = pd.Categorical(table[name].where(table[name].isin(categories)), categories=categories)
    if task == "regression":
        return {"score": HistGradientBoostingRegressor(random_state=0).fit(train, train_targets).score(test, test_targets)}
    model = HistGradientBoostingClassifier(random_state=0).fit(train, train_targets)
    probabilities = model.predict_proba(test)
    scores = {"score": model.score(test, test_targets), "logLoss": log_loss(test_targets, probabilities, labels=model.classes_)}
    if len(model.classes_) == 2:
        scores["auc"] = roc_auc_score(test_targets, probabilities[:, 1])
    return scores


if __name__ == "__main__":
    print(json.dumps(score_model(*sys.argv[1:])))
