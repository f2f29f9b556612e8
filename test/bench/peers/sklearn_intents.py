"""Intent accuracy of scikit-learn's TF-IDF and logistic regression, with default settings.

The argument is a JSON file of `examples` and `tests`, which maps names to lists. Each row is [text, intent].
"""
import json
import sys

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

FEATURES = {
    "words": TfidfVectorizer(),
    "letter n-grams": TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5)),
}

with open(sys.argv[1], encoding="utf-8") as file:
    work = json.load(file)
accuracy = {}
for features, vectorizer in FEATURES.items():
    classifier = make_pipeline(vectorizer, LogisticRegression()).fit(*zip(*work["examples"]))
    accuracy[features] = {name: classifier.score(*zip(*rows)) for name, rows in work["tests"].items()}
print(json.dumps(accuracy))
