"""What the multiclass and multilabel calculators share: each class as a binary problem.

A class here is also a label of the multilabel calculator.
"""
