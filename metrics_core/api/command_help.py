"""The layout of a calculator's `--help`: an example, then the options by subject."""

import argparse
from typing import Any

from metrics_core.study.settings import Setting
from metrics_core.views.text_width import text_width, unbroken_pieces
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
    "output": "help json markdown report paragraphs rows table deciles lang wording",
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
# What the help calls an option's value, where the kind of its setting does not tell.
_PLACEHOLDERS = {
    "COLUMN": "lower_is_positive higher_is_positive complement ignore amount",
    "N|COLUMN": "cost_fn cost_fp cost_alert",
    "N": "threshold current_threshold group_bands",
    "CLASS": "positive baseline_class",
    "VALUE": "choose_on report_on",
    "A,B,C": "order vector_classes",
    "A=B,C=D": "pair_classes",
    "CELL": "mend",
    "DATE": "test_from",
    "METRIC": "shown_metric",
    "NAME": "encoding sheet",
}
_PLACEHOLDER_OF = {name: word for word, names in _PLACEHOLDERS.items() for name in names.split()}


def placeholder(setting: Setting[Any]) -> str:
    """The word for an option's value, such as COLUMN in `--label COLUMN`."""
    by_kind = "COLUMN" if setting.gives_role else "N" if setting.expected else "TEXT"
    return "|".join(setting.choices) or _PLACEHOLDER_OF.get(setting.name, by_kind)


class HelpFormatter(argparse.HelpFormatter):
    """Wraps Chinese too, whose characters are twice as wide and have no spaces between them."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        """Wraps a description, unless it has lines of its own, as one with an example has."""
        return text if "\n" in text else "\n".join(self._split_lines(text, width))

    def _split_lines(self, text: str, width: int) -> list[str]:
        lines = [""]
        for piece in unbroken_pieces(text):
            if lines[-1] and text_width(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
        return [line.rstrip() for line in lines]


class OptionsBySubject:
    """Adds each option of a calculator's `parser` under the heading of its subject."""

    def __init__(self, parser: argparse.ArgumentParser, name: str, t: Translator) -> None:
        example = f"metrics-core {name} {EXAMPLES.get(name, 'FILE')}"
        parser.description = f"{parser.description}\n\n{t('help.example')}\n  {example}"
        parser.formatter_class = HelpFormatter
        self._parser = parser
        self._parser.usage = f"%(prog)s {t('help.options')}"
        self._groups = {one: parser.add_argument_group(t(f"help.{one}")) for one in _SUBJECTS}
        self._t = t

    def add_argument(self, *names: str, **details: Any) -> None:
        if not names[-1].startswith("-"):
            self._parser.usage = f"%(prog)s {details['metavar']} {self._t('help.options')}"
        subject = _SUBJECT_OF.get(names[-1].lstrip("-").replace("-", "_"), "metrics")
        if subject == "columns" and details.get("action") == "append":
            details["help"] = self._t("help.repeatable", about=details["help"])
        self._groups[subject].add_argument(*names, **details)
