"""The layout of a calculator's `--help`: an example, then the options by subject."""

import argparse
from typing import Any

from metrics_core.views.translator import Translator

EXAMPLES = {
    "binary": "predictions.csv --label label --score score --require 'auc>=0.7'",
    "counts": "--tp 6 --fp 4 --fn 2 --tn 8 --intervals",
    "multiclass": "animals.csv --label actual --predicted predicted",
    "multilabel": "tags.csv --label true_labels --predicted predicted_labels",
    "regression": "forecasts.csv --label actual --predicted forecast --require 'mae<=3'",
    "ranking": "results.csv --query user --k 10",
}
# In the order of the help. An option that is not listed belongs to the calculator's own "metrics".
_SUBJECTS = {
    "columns": "file label score predicted probability positive lower_is_positive "
    "higher_is_positive query retrieved relevant id ignore",
    "metrics": "",
    "output": "help json markdown report paragraphs rows table lang wording",
    "gate": "require",
    "intervals": "intervals level proportions interval_method resamples seed block "
    "threshold_interval",
    "models": "all_pairs common_rows fold same_alerts combine baselines baseline_column "
    "baseline_prevalence baseline_class baseline_mean baseline_median season window",
    "groups": "group group_bands planned time date_order every",
    "rows": "weight count unit aggregate split choose_on report_on test_from",
    "decisions": "cost_fn cost_fp cost_alert cost_unit amount current_threshold choose capacity "
    "daily_capacity min_recall min_precision max_fpr prevalence reweight",
    "probabilities": "bins binning log_floor",
    "values": "decimal percent complement confidence_in detection_limits pair_classes "
    "vector_classes label_separator skip_invalid mend",
    "files": "encoding separator header sheet data_in merged_cells truth_file model_column",
    "scale": "engine round_scores",
}
_SUBJECT_OF = {name: subject for subject, names in _SUBJECTS.items() for name in names.split()}


class OptionsBySubject:
    """Adds each option of a calculator's `parser` under the heading of its subject."""

    def __init__(self, parser: argparse.ArgumentParser, name: str, t: Translator) -> None:
        example = f"metrics-core {name} {EXAMPLES.get(name, 'FILE')}"
        parser.description = f"{parser.description}\n\n{t('help.example')}\n  {example}"
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
        self._parser = parser
        self._parser.usage = f"%(prog)s {t('help.options')}"
        self._groups = {one: parser.add_argument_group(t(f"help.{one}")) for one in _SUBJECTS}
        self._t = t

    def add_argument(self, *names: str, **details: Any) -> None:
        if not names[-1].startswith("-"):
            self._parser.usage = f"%(prog)s {details['metavar']} {self._t('help.options')}"
        subject = _SUBJECT_OF.get(names[-1].lstrip("-").replace("-", "_"), "metrics")
        self._groups[subject].add_argument(*names, **details)
