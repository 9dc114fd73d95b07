"""A result in plain text: its value, its working, and why it is undefined."""

from metrics_core.formula import Metric, Result, Undefined
from metrics_core.formula.numbers import intermediate_text, percent_text, result_text
from metrics_core.problems import Rule
from metrics_core.views.translator import Translator


def value_digits(metric: Metric, value: float) -> str:
    return intermediate_text(value) if metric.kind == "count" else result_text(value)


def value_suffix(metric: Metric) -> str:
    return "%" if metric.kind == "percent" else ""


def value_text(result: Result, t: Translator) -> str:
    if isinstance(result.value, Undefined):
        return t("undefined.word")
    return value_digits(result.metric, result.value) + value_suffix(result.metric)


def percentage(result: Result) -> str:
    if result.metric.kind != "proportion" or isinstance(result.value, Undefined):
        return ""
    return percent_text(result.value)


def steps_text(result: Result, t: Translator) -> str:
    return " = ".join([*map(t.text.write, result.working()), value_text(result, t)])


def equation_text(result: Result, t: Translator) -> str:
    equation = f"{t.text.write(result.metric.expression)} = {steps_text(result, t)}"
    if isinstance(result.value, Undefined):
        return t("undefined.equation", equation=equation, reason=result.value.cause)
    return equation


def metric_name(metric: Metric, t: Translator) -> str:
    return t.say(metric.name)


def rule_of(result: Result) -> Rule:
    own = result.value.rule if isinstance(result.value, Undefined) else None
    return own or result.metric.rule
