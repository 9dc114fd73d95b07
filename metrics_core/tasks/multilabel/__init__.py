"""The multilabel calculator: each row has a set of true and a set of predicted labels."""
