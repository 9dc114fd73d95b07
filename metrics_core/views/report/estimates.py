"""The estimates and comparisons that a study's paragraphs speak of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metrics_core.formula import Metric
from metrics_core.inference.baselines import evaluated_baselines
from metrics_core.inference.comparisons import comparisons
from metrics_core.inference.evaluator import Evaluator
from metrics_core.inference.findings import Comparison
from metrics_core.inference.models import Evaluated, Model, evaluated_models, models
from metrics_core.inference.options import INTERVALS, wants_baselines
from metrics_core.reading.values.names import is_whole_name
from metrics_core.study import Study
from metrics_core.views.evidence import setup
from metrics_core.views.evidence.setup import Evidence
from metrics_core.views.evidence.table_columns import bounded_metrics
from metrics_core.views.report.prose import MOST_LISTED, Prose
from metrics_core.views.report.statements import MODEL_NAME
from metrics_core.views.translator import Translator


class Estimates(NamedTuple):
    """A study's main `metric`, and the `keys` of all that its paragraphs give, that one first.

    Nothing is computed until it is asked for, so the methods paragraph waits for no interval.
    """

    study: Study
    evaluator: Evaluator
    prose: Prose
    metric: Metric
    keys: tuple[str, ...]
    # Those of the metrics that have intervals in the table of models.
    in_table: tuple[str, ...]

    @classmethod
    def of(
        cls, study: Study, evidence: Evidence, beside: Sequence[str], t: Translator
    ) -> Estimates:
        evaluator, offered = evidence.evaluator, setup.offered(study, evidence)
        main = setup.shown_key(study, evidence)
        keys = tuple(key for key in dict.fromkeys((main, *beside)) if key in offered)
        prose = Prose(study, t, evaluator.describe(study).facts.get("k"))
        return cls(study, evaluator, prose, offered[main], keys, bounded_metrics(study, evidence))

    @property
    def models(self) -> list[Model]:
        return models(self.study, self.evaluator)

    def evaluated(self, *, nested: bool = False) -> list[Evaluated]:
        """The models or, if `nested`, those that were fitted to the others on these same rows."""
        every = evaluated_models(self.study, self.evaluator, self.keys, self.study[INTERVALS])
        return [one for one in every if bool(self.evaluator.why_untested(one.study)) == nested]

    @property
    def comparisons(self) -> list[Comparison]:
        return comparisons(self.study, self.evaluator, self.keys, self.study[INTERVALS])

    @property
    def baselines(self) -> list[Evaluated]:
        if not wants_baselines(self.study):
            return []
        keys = (self.metric.key,)
        return evaluated_baselines(self.study, self.evaluator, keys, self.study[INTERVALS])

    def name(self, model: Model | Evaluated) -> str:
        """A model's name. One that stands alone in a column such as `score` is "the model"."""
        if self.models[1:]:
            return self.prose.name(model.title)
        title = model.title
        is_named = isinstance(title, str) and not (title.isdecimal() or is_whole_name(title))
        return self.study[MODEL_NAME] or (
            str(title) if is_named else self.prose.t("prose.the_model")
        )

    def names(self, listed: Sequence[Model | Evaluated]) -> str:
        if len(listed) > MOST_LISTED:
            return self.prose.t("prose.models", count=len(listed))
        return self.prose.listed(map(self.name, listed))

    def values(self, metric: Metric, listed: Sequence[Evaluated], texts: Sequence[str]) -> str:
        """A clause that gives each model its text, such as a value with its interval."""
        t, about = self.prose.t, {"metric": self.prose.metric(metric), "count": len(listed)}
        return t(
            "results.values", **about, names=self.names(listed), values=self.prose.listed(texts)
        )

    def values_of(self, key: str, listed: Sequence[Evaluated], *, bounded: bool = True) -> str:
        """A clause with one metric of the models that have it, if any do."""
        having = {one.name: result for one in listed if (result := one.summary.result(key))}
        if not having:
            return ""
        listed = [one for one in listed if one.name in having]
        write = self.prose.estimate if bounded else self.prose.value
        texts = [write(one.summary, key) for one in listed]
        return self.values(having[listed[0].name].metric, listed, texts)

    def each_metric(self, model: Evaluated, keys: Sequence[str], *, bounded: bool) -> str:
        """Such as "the recall was 63.4% and the specificity was 80.6%"."""
        prose, summary = self.prose, model.summary
        write = prose.estimate if bounded else prose.value
        parts = [
            prose.t("results.value", metric=prose.metric(result.metric), value=write(summary, key))
            for key in keys
            if (result := summary.result(key))
        ]
        return prose.clauses(parts)

    def sizes(self) -> Iterator[tuple[Model, int, object]]:
        """Each model's number of rows, and of positives if there are any."""
        for model in self.models:
            about = self.evaluator.describe(model.study)
            if about.rows is not None:
                yield model, about.rows.used, about.facts.get("positives")
