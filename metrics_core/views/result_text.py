"""A result in plain text: its value, its working, and why it is undefined."""

from metrics_core.formula import Metric, Result, Undefined, numbers
from metrics_core.formula.metric import EXACT_KINDS
from metrics_core.problems import Rule
from metrics_core.reading import Column
from metrics_core.reading.values.cells import listed
from metrics_core.study.columns import ColumnRoles
from metrics_core.views.translator import Translator

_GROUPED = {
    "count": numbers.count_text,
    "money": numbers.money_text,
    "money_rate": numbers.money_text,
}


def value_digits(metric: Metric, value: float) -> str:
    grouped = _GROUPED.get(metric.kind)
    return grouped(value) if grouped else last_step_digits(metric, value)


def last_step_digits(metric: Metric, value: float) -> str:
    """The value at the end of its working, where no number is grouped."""
    is_exact = metric.kind in EXACT_KINDS
    return numbers.intermediate_text(value) if is_exact else numbers.result_text(value)


def value_suffix(metric: Metric) -> str:
    return "%" if metric.kind == "percent" else ""


def value_text(result: Result, t: Translator) -> str:
    if isinstance(result.value, Undefined):
        return t("undefined.word")
    return value_digits(result.metric, result.value) + value_suffix(result.metric)


def last_step_text(result: Result, t: Translator) -> str:
    if isinstance(result.value, Undefined):
        return t("undefined.word")
    return last_step_digits(result.metric, result.value) + value_suffix(result.metric)


def percentage(result: Result) -> str:
    if result.metric.kind != "proportion" or isinstance(result.value, Undefined):
        return ""
    return numbers.percent_text(result.value)


def steps_text(result: Result, t: Translator) -> str:
    return " = ".join([*map(t.text.write, result.working()), last_step_text(result, t)])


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


def column_title(column: Column, t: Translator) -> str:
    unnamed = column.name == str(column.index + 1)
    return t("field.column", number=column.index + 1) if unnamed else column.name


def columns_text(used: ColumnRoles, t: Translator) -> str:
    """Such as "Truth: outcome · Score: s100b, ndka"."""
    return t("columns_used.between").join(
        t(
            "columns_used.role",
            role=t(f"setting.{role.name}.label"),
            columns=listed([column_title(column, t) for column in columns]),
        )
        for role, columns in used.items()
    )


def with_minus(digits: str) -> str:
    """A number with a minus sign in place of its hyphen, for running text."""
    return "−" + digits[1:] if digits.startswith("-") else digits
