"""Several score columns combined into one more model by logistic regression (rule 30)."""
