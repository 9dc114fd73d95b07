"""Tables as people's tools write them, from the text to the result or the question."""

import math

import pytest
from reading_support import refusal

import metrics_core
from metrics_core.problems import Message
from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS
from metrics_core.views.translator import LANGUAGES, translator

TRUTH = [1, 0, 1, 0, 0, 1, 0, 1]
P = [0.91, 0.12, 0.44, 0.27, 0.63, 0.78, 0.06, 0.85]
Q = [0.09, 0.88, 0.56, 0.73, 0.37, 0.22, 0.94, 0.15]
SAID = [1, 0, 0, 0, 1, 1, 0, 1]
CONFIDENCE = [0.91, 0.88, 0.56, 0.73, 0.63, 0.78, 0.94, 0.85]
CREDIT = [710, 690, 580, 620, 655, 740, 730, 600]
FLAG = [0, 0, 1, 1, 0, 1, 0, 0]
VECTORS = [f'"[{q}, {p}]"' for q, p in zip(Q, P, strict=True)]
BRIER = 0.11005


def csv(header, *columns):
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*columns, strict=True))])


def named(labels, negative="ham", positive="spam"):
    return [positive if label else negative for label in labels]


def summary(task, text, **settings):
    result = TASKS[task]().summarise(Study(Dataset(text), settings))
    worded(result.notes)
    return result


def worded(messages):
    """Every message, and its remedy, has its words in both languages."""
    for language in LANGUAGES:
        assert all(map(translator(language, "command").say, messages))


def question(task, text, **settings):
    asked = refusal(summary, task, text, **settings)
    worded([asked.message, *asked.details])
    return asked


def note(result, key):
    return next((one for one in result.notes if one.key == f"reading.{key}"), None)


def remedy(message: Message):
    return {name: "true" if raw is True else raw for name, raw in message.params["remedy"].items()}


def used(result):
    return "|".join(",".join(one.name for one in columns) for columns in result.columns.values())


def value(result, key):
    return result.result(key).number


@pytest.mark.parametrize(
    ("header", "columns", "settings", "expected"),
    [
        ("y,y_pred,xgb_prob", (TRUTH, SAID, P), {}, "y|xgb_prob"),
        ("y,y_pred,svm_score", (TRUTH, SAID, P), {}, "y|svm_score"),
        ("credit_score,label,score", (CREDIT, TRUTH, P), {}, "label|score"),
        ("churn,member,churn_prob", (TRUTH, FLAG, P), {}, "churn|churn_prob"),
        ("label,score,is_true", (TRUTH, P, [1, 1, 0, 1, 0, 1, 1, 1]), {}, "label|score"),
        ("label,score,true_churn", (SAID, P, TRUTH), {}, "true_churn|score"),
        ("BAD,P_BAD0,P_BAD1", (TRUTH, Q, P), {}, "BAD|P_BAD1"),
        ("y,predict,p0,p1", (TRUTH, SAID, Q, P), {}, "y|p1"),
        ("y,prob_0", (TRUTH, Q), {}, "y|prob_0"),
        ("y,prob_neg", (TRUTH, Q), {}, "y|prob_neg"),
        ("y,prob_no,prob_yes", (TRUTH, Q, P), {}, "y|prob_yes"),
        ("y_true,fraud,fraud_prob", (TRUTH, SAID, P), {}, "y_true|fraud_prob"),
        ("y,score_0", (TRUTH, P), {}, "y|score_0"),
        ("y,prob_0", (TRUTH, Q), {"lower_is_positive": "prob_0"}, "y|prob_0"),
        ("结局,阴性概率", (named(TRUTH, "阴性", "阳性"), Q), {}, "结局|阴性概率"),
        ("type,.pred_ham", (named(TRUTH), Q), {"positive": "spam"}, "type|.pred_ham"),
        (
            "type,.pred_class,.pred_ham,.pred_spam",
            (named(TRUTH), named(SAID), Q, P),
            {"positive": "spam"},
            "type|.pred_spam",
        ),
        (
            "y_true,label,score",
            (TRUTH, named(SAID, "NEGATIVE", "POSITIVE"), CONFIDENCE),
            {},
            "y_true|score|label",
        ),
        (
            "y_true,label,score",
            (TRUTH, named(SAID, "LABEL_0", "LABEL_1"), CONFIDENCE),
            {"pair_classes": "LABEL_0=0,LABEL_1=1"},
            "y_true|score|label",
        ),
        (
            "y,pred,confidence",
            (TRUTH, SAID, [91, 88, 56, 73, 63, 78, 94, 85]),
            {},
            "y|confidence|pred",
        ),
        (
            "label,rawPrediction,probability,prediction",
            (TRUTH, [f'"[{-n}.5,{n}.5]"' for n in range(8)], VECTORS, SAID),
            {},
            "label|probability[1]",
        ),
        ("y,out", (TRUTH, VECTORS), {"score": "out"}, "y|out[1]"),
        ("y,probs", (named(TRUTH, "[1 0]", "[0 1]"), VECTORS), {"label": "y"}, "y[*]|probs[1]"),
        ("y_0,y_1,score", ([1 - y for y in TRUTH], TRUTH, P), {}, "y_*|score"),
        ("label,score,topics", (TRUTH, P, VECTORS[::-1]), {}, "label|score"),
        (
            "y,probs",
            (named(TRUTH), VECTORS),
            {"vector_classes": "ham,spam", "positive": "spam"},
            "y|probs[spam]",
        ),
    ],
    ids=lambda given: given if isinstance(given, str) and "|" not in given else "",
)
def test_the_same_model_is_found_however_it_was_saved(header, columns, settings, expected):
    result = summary("binary", csv(header, *columns), **settings)
    assert used(result) == expected
    assert (tuple(result.counts), value(result, "auc")) == ((3, 1, 1, 3), 0.9375)
    assert value(result, "brier") == BRIER


@pytest.mark.parametrize(
    ("header", "columns", "expected"),
    [
        (
            "credit_score,age,actual,predicted",
            (CREDIT, CREDIT[::-1], TRUTH, SAID),
            "actual|predicted",
        ),
        ("score,target,sold,sold_pred", (CREDIT, FLAG, TRUTH, SAID), "sold|sold_pred"),
        ("吸烟,患病,预测患病", (FLAG, TRUTH, SAID), "患病|预测患病"),
    ],
)
def test_inputs_do_not_displace_predicted_labels(header, columns, expected):
    result = summary("binary", csv(header, *columns))
    assert (used(result), tuple(result.counts)) == (expected, (3, 1, 1, 3))


@pytest.mark.parametrize(
    ("task", "header", "columns", "setting", "choices"),
    [
        (
            "binary",
            "y,marker,credit_score",
            (TRUTH, P, CREDIT),
            "score",
            ("credit_score", "marker"),
        ),
        ("binary", "male,churn,score", (FLAG, TRUTH, P), "label", ("churn", "male")),
        ("binary", "ID,Decision,Probability", (range(8), SAID, P), "label", ("Decision",)),
        ("binary", "label,score,true_churn", (FLAG, P, TRUTH), "label", ("label", "true_churn")),
        ("binary", "y,probs", (named(TRUTH), VECTORS), "vector_classes", ("ham,spam", "spam,ham")),
        ("binary", "y,.pred_ham,.pred_spam", (named(TRUTH), Q, P), "positive", ("ham", "spam")),
        ("regression", "score,prediction,age", (P, P, CREDIT), "label", ("score", "age")),
        ("ranking", "doc,place,score", ("abcdefgh", [1, 2, 3, 4] * 2, P), "label", ("place",)),
        ("ranking", "rank,score", (range(1, 9), P), "label", ("rank",)),
    ],
)
def test_a_guess_that_fails_is_a_question(task, header, columns, setting, choices):
    asked = question(task, csv(header, *columns))
    assert (asked.setting, asked.choices) == (setting, choices)


def test_predicted_labels_in_words_are_offered_beside_doubtful_scores():
    text = csv(
        "CreditScore,True_Label,Forest_Label",
        CREDIT,
        *(named(y, "no", "yes") for y in (TRUTH, SAID)),
    )
    (offer,) = question("binary", text).details
    assert tuple(summary("binary", text, **remedy(offer)).counts) == (3, 1, 1, 3)


def test_a_clinics_sheet_asks_among_the_columns_that_fit():
    pct = ["2.4", "<0.03", "0.5", "<0.03", "0.8", "1.1", "＜0.03", "≥100"]
    columns = range(230001, 230009), named(TRUTH, "对照", "病例"), named(FLAG, "女", "男")
    text = csv("住院号,分组,性别,年龄,PCT,白蛋白", *columns, [c // 10 for c in CREDIT], pct, Q)
    assert question("binary", text).choices == ("分组", "性别")
    assert question("binary", text, label="分组").choices == ("年龄", "PCT", "白蛋白")
    result = summary("binary", text, label="分组", score="PCT", positive="病例")
    assert value(result, "auc") == 0.9375
    assert note(result, "detection_limits").params["count"] == 4


@pytest.mark.parametrize(
    ("header", "columns", "key"),
    [
        ("y,pred,conf", (TRUTH, SAID, CONFIDENCE), "confidence"),
        ("y,prob_0", (TRUTH, Q), "complement"),
    ],
)
def test_a_chosen_score_is_read_as_it_is_and_the_conversion_is_offered(header, columns, key):
    text = csv(header, *columns)
    as_it_is = remedy(note(summary("binary", text), key))
    plain = summary("binary", text, **as_it_is)
    assert value(plain, "auc") < 0.6
    converted = summary("binary", text, **as_it_is | remedy(plain.notes[0]))
    assert (value(converted, "auc"), value(converted, "brier")) == (0.9375, BRIER)


def test_a_confidence_needs_every_row_above_one_half():
    rows = [(1, 1, 0.9), (0, 0, 0.8), (0, 1, 0.6)] * 400 + [(0, 0, 0.1)]
    for rotated in (rows, rows[1:] + rows[:1]):
        assert not note(
            summary("binary", csv("y,pred,score", *zip(*rotated, strict=True))), "confidence"
        )


def test_a_complement_that_ties_tiny_probabilities_says_so():
    text = "y,prob_0\n1,1e-30\n0,1e-20\n0,0.9"
    kept = summary("binary", text, **remedy(note(summary("binary", text), "complement_ties")))
    assert value(kept, "auc") == 1


def test_percentages_are_divided_once_and_exactly():
    text = "y,p\n1,91.2\n0,5.8\n1,44%\n0,0.7"
    offered = remedy(note(summary("binary", text), "maybe_percent"))
    assert note(summary("binary", text), "cut_at_median")
    assert not note(summary("binary", text, threshold="50"), "cut_at_median")
    assert tuple(summary("binary", text, **offered, threshold="0.912").counts) == (1, 0, 1, 2)
    result = metrics_core.binary([1, 0, 1, 0], [91.2, 5.8, "44%", 0.7], percent=True)
    assert [point[0] for point in result.roc_curve()[1:]] == [0.912, 0.44, 0.058, 0.007]


@pytest.mark.parametrize(("scores", "lower", "offer"), [(P, "", "0.2"), (Q, "p", "0.8")])
def test_labels_made_at_another_threshold_offer_it(scores, lower, offer):
    text = csv("y,y_pred,p", TRUTH, [1, 0, 1, 1, 1, 1, 0, 1], scores)
    offered = remedy(note(summary("binary", text, lower_is_positive=lower), "other_threshold"))
    result = summary("binary", text, lower_is_positive=lower, **offered)
    assert (offered, tuple(result.counts)) == ({"threshold": offer}, (4, 2, 0, 2))
    assert not note(result, "other_threshold")


def test_labels_that_no_threshold_gives_are_offered_themselves():
    text = csv("y,y_pred,prob", TRUTH, FLAG, P)
    assert (
        used(summary("binary", text, **remedy(note(summary("binary", text), "other_decisions"))))
        == "y|y_pred"
    )


@pytest.mark.parametrize("task", ["binary", "multiclass"])
@pytest.mark.parametrize(
    ("said", "key"), [(("1", "-1"), "maybe_outliers"), (("1", "0"), "maybe_mixed_up")]
)
def test_predictions_that_mean_the_opposite_can_be_paired(task, said, key):
    text = csv("y_true,y_pred", TRUTH * 2, named(TRUTH * 2, *said))
    assert value(summary(task, text, **remedy(note(summary(task, text), key))), "accuracy") == 1


@pytest.mark.parametrize("task", ["binary", "multiclass"])
def test_no_class_in_common_is_a_question(task):
    text = csv("label,prediction", TRUTH, named(SAID, "LABEL_0", "LABEL_1"))
    asked = question(task, text)
    assert (asked.setting, asked.choices) == ("pair_classes", ("LABEL_0=0,LABEL_1=1",))
    assert value(summary(task, text, pair_classes=asked.choices[0]), "accuracy") == 0.75
    assert question(task, text, pair_classes="LABEL_0").message.key == "reading.bad_pairs"


def test_classes_may_hold_equals_signs_and_commas():
    result = metrics_core.multiclass(
        ["<=50K", "a,b", "a,b"], ["lo", "hi", "lo"], pair_classes={"lo": "<=50K", "hi": "a,b"}
    )
    assert result.matrix == [[1, 0], [1, 1]]


def test_python_names_the_conversions():
    for result in (
        metrics_core.binary(TRUTH, Q, complement=True),
        metrics_core.binary(TRUTH, CONFIDENCE, confidence_in=SAID),
    ):
        assert (result.auc.value, result.brier.value) == (0.9375, BRIER)


def test_an_exported_rule_says_how_the_scores_were_converted():
    rule = metrics_core.binary(TRUTH, [100 * q for q in Q], percent=True, complement=True).rule()
    assert rule["flag_if"] == "1 - score / 100 >= 0.5"
    rule = metrics_core.binary(TRUTH, CONFIDENCE, confidence_in=SAID).rule()
    assert rule["flag_if"] == "(score if confidence_in means 1 else 1 - score) >= 0.5"


def test_logits_become_probabilities():
    logits = [f"[{math.log(q) + 3} {math.log(p) + 3}]" for q, p in zip(Q, P, strict=True)]
    result = summary("binary", csv("label,logits", TRUTH, logits))
    assert used(result) == "label|softmax(logits)[1]"
    assert value(result, "brier") == pytest.approx(BRIER)


def test_classes_counted_from_0_and_from_1_can_be_paired():
    text = csv("y,pred", [1, 2, 3] * 2, [0, 1, 2] * 2)
    offered = remedy(note(summary("multiclass", text), "maybe_mixed_up"))
    assert offered == {"pair_classes": "0=1,1=2,2=3"}


def test_an_unused_column_of_models_is_offered():
    text = csv("model,relevance,score", "aaaabbbb", TRUTH, P)
    for task in ("binary", "ranking"):
        assert remedy(note(summary(task, text), "unused.model_column")) == {"model_column": "model"}


def test_detection_limits_rank_just_beyond_and_are_summed_at_the_limit():
    truth, cells = [0, 1, 0, 1, 1], ["<0.1", "0.1", "0.0999999", ">0.9", "0.9"]
    result = metrics_core.binary(truth, cells)
    cuts = [0.900001, 0.9, 0.1, 0.09999999, 0.0999999]
    assert [point[0] for point in result.roc_curve()[1:]] == cuts
    plain = metrics_core.binary(truth, [0.1, 0.1, 0.0999999, 0.9, 0.9])
    assert (result.brier.value, result.log_loss.value) == (plain.brier.value, plain.log_loss.value)
    means = metrics_core.binary([1, 1, 0], ["<2", 4, 3], unit=["a", "a", "b"], aggregate="mean")
    assert means.auc.value == 0.5
    with pytest.raises(metrics_core.InputError, match=r"<0\.1"):
        metrics_core.binary(truth, cells, detection_limits="invalid")


def test_a_lone_point_is_missing_only_among_numbers():
    assert summary("binary", "BAD,P_1\n1,0.9\n0,.\n.,0.3\n0,0.2").rows == (2, 2)
    assert summary("multiclass", "y,pred\nNN,NN\n.,.\nVB,NN").rows == (3, 0)


def test_several_slips_in_a_short_table_are_listed_by_line():
    asked = question("binary", csv("label,score", [*TRUTH, 2, "l", "O"], [*P, 0.5, 0.3, 0.2]))
    assert [detail.params["line"] for detail in asked.details if "line" in detail.params] == [
        10,
        11,
        12,
    ]


CHANCES = ['"[0.7 0.2 0.1]"', '"[0.2 0.5 0.3]"', '"[0.1 0.6 0.3]"', '"[0.1 0.1 0.8]"']


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (csv("label,probs", [0, 1, 2, 2], CHANCES), {}),
        (csv("", [0, 1, 2, 2], CHANCES), {}),
        (csv("a,b", [0, 1, 2, 2], CHANCES), {"probability": "b"}),
        (csv("y,probs", ["[1 0 0]", "[0 1 0]", "[0 0 1]", "[0. 0. 1.]"], CHANCES), {}),
        (csv("y,probs", "zxyy", CHANCES), {"vector_classes": "z,x,y"}),
        ("y,p_a,p_b,p_c\na,70,20,10\nb,20,50,30\nc,10,60,30\nc,10,10,80", {"percent": "true"}),
        (
            "true_a,true_b,true_c,pred_a,pred_b,pred_c\n"
            "1,0,0,.7,.2,.1\n0,1,0,.2,.5,.3\n0,0,1,.1,.6,.3\n0,0,1,.1,.1,.8",
            {},
        ),
    ],
    ids=range(7),
)
def test_vectors_are_probabilities_and_one_hot_rows_are_classes(text, settings):
    result = summary("multiclass", text, **settings)
    assert (value(result, "accuracy"), value(result, "brier")) == (0.75, pytest.approx(0.36))


def test_a_vector_of_the_wrong_length_is_an_invalid_cell():
    text = csv("y,probs", [*TRUTH, 1, 0], [*VECTORS, "[0.5]", '"[0.2,0.3,0.5]"'])
    assert [
        one.params["line"] for one in question("binary", text).details if "line" in one.params
    ] == [10, 11]


def test_lists_of_ids_are_left_alone():
    table = metrics_core.reading.table_from_columns({"q": ["a", "b"], "ids": ["[3, 1]", "[0, 1]"]})
    assert metrics_core.reading.with_vectors_spread(table) is table


@pytest.mark.parametrize("task", ["binary", "multiclass", "regression"])
@pytest.mark.parametrize(
    ("name", "cells", "setting"),
    [
        ("count(*)", CREDIT, "count"),
        ("样本权重", P, "weight"),
        ("split", named(FLAG, "train", "test"), "split"),
    ],
)
def test_an_unused_column_is_offered_but_not_applied(task, name, cells, setting):
    text = csv(f"y_true,y_pred,{name}", TRUTH, SAID, cells)
    result = summary(task, text)
    assert result.rows.used == 8
    chosen = summary(task, text, **remedy(note(result, f"unused.{setting}")))
    assert name in used(chosen)
    assert not note(chosen, f"unused.{setting}")


@pytest.mark.parametrize(
    ("task", "text", "suited"),
    [
        ("binary", csv("actual,predicted", Q, P), "regression"),
        ("multiclass", csv("actual,predicted", CREDIT, [n + 3 for n in CREDIT]), "regression"),
        ("binary", csv("actual,predicted", "abcabcab", "abcacbab"), "multiclass"),
        ("regression", csv("actual,predicted", "abcabcab", "abcacbab"), "multiclass"),
        ("multiclass", csv("label,score", TRUTH, P), "binary"),
        ("regression", csv("label,score", TRUTH, P), "binary"),
        ("binary", csv("query,relevance,score", "aaaabbbb", TRUTH, P), "ranking"),
    ],
    ids=range(7),
)
def test_a_table_for_another_calculator_names_it(task, text, suited):
    try:
        messages = summary(task, text).notes
    except metrics_core.problems.Refusal:
        messages = question(task, text).details
    assert [one.params["calculator"] for one in messages if "calculator" in one.params] == [suited]


def test_absurd_predictions_name_the_likeliest_misreading():
    assert note(summary("regression", csv("y,pred", P, [100 * p for p in P])), "maybe_other_scale")
    assert note(summary("regression", csv("y,pred", P, CREDIT)), "maybe_unrelated")


def test_several_labels_in_a_cell_are_pointed_out():
    assert note(summary("multiclass", "y,pred\na|b,a\nb,b\na,a"), "several_labels")


def test_too_many_classes_are_not_blamed_on_a_column_with_few():
    text = csv("y,pred", range(1000), [0, "a", "b", "c"] * 250)
    sizes = [one.params.get("count") for one in question("multiclass", text).details]
    assert sizes[-2:] == [1000, 4]
