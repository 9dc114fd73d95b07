"""The fields of the Threshold tab. A mistake in one leaves the rest of the page standing."""

from collections.abc import Sequence
from itertools import product

from metrics_core.problems import Refusal
from metrics_core.reading import Column
from metrics_core.reading.roles.profile import Profile
from metrics_core.reading.values.currency import currency_of
from metrics_core.study import Study, attempt, derived
from metrics_core.study.columns import table
from metrics_core.study.rows import taken_columns
from metrics_core.study.split import SPLITTING
from metrics_core.study.time_options import TEST_FROM, TIME
from metrics_core.tasks.binary import options
from metrics_core.tasks.binary.decisions import outcomes, records
from metrics_core.tasks.binary.decisions.choosing import limits
from metrics_core.tasks.binary.decisions.ledgers import CLASSES, COSTS, Cost, priced
from metrics_core.tasks.binary.page.mode import counts, from_scores, from_table
from metrics_core.tasks.binary.sample import all_roles
from metrics_core.views.components import Content, Field, field, fragment
from metrics_core.views.components.fields import Option, menu
from metrics_core.views.components.refusals import refusal_notice
from metrics_core.views.page.layout import Region
from metrics_core.views.result_text import column_title
from metrics_core.views.translator import Translator


def decision_fields(study: Study, t: Translator) -> Content:
    columns = attempt(_numeric_columns, study) or []
    listed = [(one.reference, column_title(one, t)) for one in columns]
    aim = field(study, t, options.CHOOSE, blank="setting.choose.none")._replace(
        clears=f"{options.THRESHOLD.name} {options.THRESHOLD_INTERVAL.name}", style="aim"
    )
    # Kept in view while the table is refused, as they may be what settles it.
    can_choose = attempt(from_scores, study) is not False
    capacities = options.CAPACITY, options.DAILY_CAPACITY
    rates = [one for one in options.LIMITS if can_choose and one not in capacities]
    more = [field(study, t, one) for one in (*rates, options.COST_UNIT)]
    title = t("decision.more" if can_choose else "setting.cost_unit.label")
    return fragment(
        "threshold/fields",
        costs=[_cost_entry(study, t, cost, listed) for cost in COSTS],
        has_columns=bool(listed),
        of_savings=_of_savings(study, t, listed, can_choose),
        aim=aim if can_choose else None,
        capacity=[field(study, t, options.CAPACITY), *_of_time(study, t)],
        more=fragment("options", id="more-limits", title=title, fields=more),
    )


@derived
def _numeric_columns(study: Study) -> list[Column]:
    """The columns that could hold a cost or an amount."""
    if not from_table(study):
        return []
    read, used = table(study), attempt(all_roles, study)
    taken = [*taken_columns(study), *((used.label, *used.scores, *used.predicted) if used else ())]
    profiles = (Profile(read, one) for one in read.columns if one not in taken)
    return [
        one.column for one in profiles if one.is_numeric or currency_of(read.sample(one.column))
    ]


def _cost_entry(
    study: Study, t: Translator, cost: Cost, columns: Sequence[Option]
) -> tuple[Field, list[Option]]:
    """A cost's field, and a menu that fills it. The menu's first entry keeps what was typed."""
    typed = field(study, t, cost)
    own = "" if typed.value in dict(columns) else typed.value
    return typed, [(own, t("opening.one_number")), *columns] if columns else []


def _of_savings(
    study: Study, t: Translator, columns: Sequence[Option], has_scores: bool
) -> list[Field]:
    """The fields that the data and the costs have a use for, and any that is filled."""
    amount = menu(study, t, options.AMOUNT, columns, blank="setting.amount.none")
    today = field(study, t, options.CURRENT_THRESHOLD)
    can_compare = has_scores and any(study.raw(cost) for cost in COSTS)
    shown = ((amount, bool(columns)), (today, can_compare))
    return [one for one, has_use in shown if has_use or one.value]


def _of_time(study: Study, t: Translator) -> list[Field]:
    """The fields that need a time column. A filled one stays, so that it can be emptied."""
    fields = [
        field(study, t, options.DAILY_CAPACITY),
        field(study, t, TEST_FROM)._replace(clears=" ".join(one.name for one in SPLITTING)),
    ]
    return [one for one in fields if study[TIME] or one.value]


def prevalence_field(study: Study, t: Translator) -> Content:
    can_reweight = from_table(study) and (
        study.raw(options.TARGET_PREVALENCE) or study[options.REWEIGHT]
    )
    target = field(study, t, options.TARGET_PREVALENCE)
    return [target, field(study, t, options.REWEIGHT)] if can_reweight else [target]


def problem(study: Study, t: Translator) -> Content:
    try:
        check_costs_and_limits(study)
    except Refusal as refusal:
        return refusal_notice(refusal, t)
    return ""


def unless_refused(draw: Region) -> Region:
    return lambda study, t: draw(study, t) if attempt(check_costs_and_limits, study) else ""


@derived
def check_costs_and_limits(study: Study) -> bool:
    """Returns True, or refuses a mistyped cost or limit."""
    if not from_table(study):
        outcomes.costs_of_counts(study, counts(study))
        return True
    for price, classes in CLASSES.items():
        if study[price] is not None:
            for rows, of_positives in product((study, *records.parts(study).values()), classes):
                priced(rows, price, of_positives)
    outcomes.todays_signed_score(study)
    if from_scores(study):
        limits(study)
    return True
