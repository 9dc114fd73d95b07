"""The evidence from Python, and as JSON and text."""

import json

import pandas as pd
import pytest
from evidence_tables import mixed

import metrics_core as mc

DATA = pd.DataFrame(mixed(60))
QUICK = {"intervals": True, "resamples": 20, "baselines": True, "group": DATA.site}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("evaluate", "truth", "models", "more", "key"),
    [
        (mc.binary, "y", ["a", "b"], {}, "auc"),
        (mc.regression, "truth", ["new", "old"], {"season": 2, "unit": DATA.shop}, "mae"),
        (mc.multiclass, "kind", ["said", "guess"], {"block": 3}, "kappa"),
        (mc.ranking, "y", ["a", "b"], {"query": DATA.shop, "total_relevant": 5}, "ndcg_at_k"),
    ],
)
def test_every_calculator(evaluate, truth, models, more, key, language):
    result = evaluate(DATA[truth], DATA[models], **QUICK, **more, language=language)
    first, second = (result.models[name].metrics[key] for name in models)
    difference = result.comparisons[models[1]].metrics[key]
    assert difference.value == first.value - second.value
    assert sum(group.rows for group in result.groups.values()) == 60
    assert list(result.comparisons) == [models[1], *result.baselines]
    document = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert document["metrics"][key]["interval"] == list(first.interval)
    assert document["comparisons"][0]["metrics"][key]["interval"] == list(difference.interval)
    assert document["groups"]["south"]["comparisons"][0]["second"] == models[1]
    assert repr(difference).splitlines()[0] in repr(result)
    assert "south" in result._repr_html_()


def test_models_by_name():
    scores = {"label": DATA.a, "B": 1 - DATA.b}
    result = mc.binary(DATA.y, scores, lower_is_positive=["B"], threshold={"B": 0.25, "label": 0.6})
    assert result.models["B"].auc.value == pytest.approx(mc.binary(DATA.y, DATA.b).auc.value)
    assert [model.threshold for model in result.models.values()] == [0.6, 0.25]
    assert result.at({"label": 0.1, "B": 0.2}).models["B"].threshold == 0.2
    assert result.comparisons["B"].auc.p == result.comparisons["B"].auc.p_holm
    assert result.auc.interval is None


def test_a_named_baseline_and_typed_counts():
    result = mc.regression(DATA.truth, DATA.new, baselines={"in use": DATA.old})
    assert result.baselines["in use"].mae.value == mc.regression(DATA.truth, DATA.old).mae.value
    assert "Wilson" in repr(mc.counts(tp=4, fp=2, fn=1, tn=9, intervals=True, resamples=9).recall)


def test_the_classes_of_a_group():
    south = DATA[DATA.site == "south"]
    found = mc.multiclass(DATA.kind, DATA.said, group=DATA.site).groups["south"]
    assert found.classes["x"].counts == mc.multiclass(south.kind, south.said).classes["x"].counts


def test_names_stay_text_in_a_notebook():
    result = mc.binary([1, 0], [0.9, 0.1], group=["<script>"] * 2)
    assert "<script>" not in result._repr_html_()


@pytest.mark.parametrize(
    "settings",
    [
        {"level": 95},
        {"resamples": 0},
        {"block": 0},
        {"threshold": {"a": 0.5}},
        {"lower_is_positive": ["label"]},
        {"baselines": {"a": DATA.b}},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(mc.InputError):
        mc.binary(DATA.y, DATA[["a", "b"]], **settings)


def test_misuse():
    with pytest.raises(TypeError, match="intervalls"):
        mc.binary(DATA.y, DATA.a, intervalls=True)
    with pytest.raises(mc.InputError):
        mc.binary(DATA.y, DATA.a, group=DATA.site).groups["north"].at(0.3)
