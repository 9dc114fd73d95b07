"""The Report tab of every calculator."""

from metrics_core.study import Study, settings
from metrics_core.views.components.fields import Field, field, member_check
from metrics_core.views.page.calculator import Calculator, Regions
from metrics_core.views.report.methods import methods
from metrics_core.views.report.statements import statements
from metrics_core.views.report.subject import LEFT_OUT, OPTIONAL, Subject
from metrics_core.views.templating import fragment
from metrics_core.views.translator import LANGUAGES, Translator, translator

METHODS_LANGUAGE = settings.choice("methods_language", LANGUAGES, None).for_page()


# Named in capitals as any tab's are, but these depend on the calculator.
def INPUTS(page: Calculator) -> Regions:
    def fields(study: Study, t: Translator) -> str:
        asked = [field(study, t, statement) for statement in statements(page.name)]
        checks = [
            member_check(study, LEFT_OUT, one.name, t(f"report.without.{one.name}"))
            for one in OPTIONAL
        ]
        return fragment("report/fields", t, asked=asked, checks=checks)

    return {"report-fields": fields}


def REGIONS(page: Calculator) -> Regions:
    def saving(study: Study, t: Translator) -> str:
        has_table = Subject.of_page(page.name, study).has_table
        is_pasted = has_table and isinstance(study.dataset.source, str)
        return fragment("report/saving", t, has_table=has_table, is_pasted=is_pasted)

    def methods_text(study: Study, t: Translator) -> str:
        spoken = translator(study[METHODS_LANGUAGE] or t.language)
        names = [(language, translator(language)("language.name")) for language in LANGUAGES]
        label = t("setting.methods_language.label")
        return fragment(
            "report/methods",
            t,
            menu=Field(METHODS_LANGUAGE.name, label, "menu", spoken.language, names),
            tag=spoken("language.tag"),
            text=methods(Subject.of_page(page.name, study), spoken),
        )

    return {"report-saving": saving, "report-methods": methods_text}
