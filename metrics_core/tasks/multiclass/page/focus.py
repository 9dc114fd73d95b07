"""The class that the user has chosen to look at."""

from metrics_core.study import Study, settings
from metrics_core.tasks.multiclass import results
from metrics_core.views.components.fields import Field
from metrics_core.views.translator import Translator

FOCUS_CLASS = settings.text("focus_class").for_data().for_page()


def chosen_class(study: Study) -> str:
    """The first, until one is chosen or if that one is gone."""
    names, chosen = results.matrix(study).names, study[FOCUS_CLASS]
    return chosen if chosen is not None and chosen in names else names[0]


def class_menu(study: Study, t: Translator) -> Field:
    shown = chosen_class(study)
    # The page keeps a name that is gone, and must find an entry under it.
    value = study[FOCUS_CLASS] or shown
    options = [(value if name == shown else name, name) for name in results.matrix(study).names]
    return Field(FOCUS_CLASS.name, t("setting.focus_class.label"), "menu", value, options)
