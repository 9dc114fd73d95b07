import sys

from hypothesis import HealthCheck, settings

# Every run draws the same examples and nothing is timed, so a failure is never luck.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

if sys.platform == "emscripten":
    # Drawing examples is slow in Pyodide, and the native run has already searched widely.
    def pytest_collection_modifyitems(items):
        for item in items:
            test = getattr(item.obj, "__func__", item.obj)
            if own := getattr(test, "_hypothesis_internal_use_settings", None):
                test._hypothesis_internal_use_settings = settings(own, max_examples=15)
