"""Is the model really better? Intervals, comparisons, baselines and groups (rules 22 to 26).

`questions` is the way in, and `findings` holds what it answers with. One mechanism serves every
calculator through its `Adapter`.
"""
