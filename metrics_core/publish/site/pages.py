"""Renders each kind of page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from metrics_core import reading
from metrics_core.publish.lessons.course import Course
from metrics_core.publish.lessons.prose import prose, prose_document
from metrics_core.publish.runtime.bundle import Runtime
from metrics_core.publish.site.assets import page_features, page_modules
from metrics_core.publish.site.examples import examples
from metrics_core.publish.site.states import add_states
from metrics_core.study import Dataset, Study
from metrics_core.study.columns import READING
from metrics_core.tasks import calculators
from metrics_core.views.formats.html import HtmlPrinter
from metrics_core.views.page.calculator import calculator_page
from metrics_core.views.page.carry_over import columns_of, table_settings
from metrics_core.views.page.render import page_translator, render
from metrics_core.views.resources import SITE
from metrics_core.views.task import Task
from metrics_core.views.translator import LANGUAGES, Translator, translator

POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "connect-src 'self'; style-src 'self'; img-src 'self' data: blob:; form-action 'none'; "
    "base-uri 'none'; frame-src 'self'"
)
CONVENTIONS = "conventions/"
_HOW_TO_REPORT = "95-report.md"


@dataclass(frozen=True)
class Site:
    """What every page needs to know. `base_url` ends in a slash."""

    assets: str
    runtime: Runtime
    base_url: str | None
    report_url: str | None
    courses: Sequence[Course] = ()


def task_page(site: Site, task: Task, language: str, out: Path) -> str:
    """The HTML of a calculator. The states of its example's slider are written to `out`."""
    name, page, t = task.name, calculator_page(task), page_translator(task.path, language)
    listed = examples(name)
    home = listed[0]
    study = Study(Dataset(home.text(), language), {**home.settings, **task.fixed})
    rendering = render(page, study, t)
    if rendering.results != "current":
        raise ValueError(f"{home.path} is refused: {rendering.regions['stale-reason']}")

    def region(region: str, tag: str = "div", **attributes: str) -> Markup:
        listed = Markup().join(Markup(' {}="{}"').format(*pair) for pair in attributes.items())
        html = Markup(rendering.regions.get(region, ""))
        return Markup('<{0} data-region="{1}"{2}>{3}</{0}>').format(tag, region, listed, html)

    def figure(name: str) -> Markup:
        """A `Layered` region."""
        layers = (region(one, **{"class": "contents"}) for one in (name, f"{name}-marker"))
        return Markup('<div class="figure">{}{}</div>').format(*layers)

    config = {
        "calculator": name,
        "language": language,
        "settings": home.settings,
        "ofData": [setting.name for setting in table_settings(task, page) if setting.of_data],
        "columns": columns_of(study),
        "reading": [setting.name for setting in READING],
        "others": [other.name for other in calculators() if other is not task],
        "addresses": {other.name: f"{t.home}{other.path}" for other in calculators()},
        "sliderSetting": page.slider.setting.name if page.slider else None,
        "states": add_states(out, page, study, t),
        "mostBytes": reading.MAX_BYTES,
    }
    return render_page(
        site,
        f"calculators/{name}.html",
        t,
        task.path,
        name=name,
        title=t(f"page.{name}.title"),
        description=t(f"page.{name}.description"),
        region=region,
        figure=figure,
        tabs=list(page.tabs),
        page_config=config,
        modules=page_modules(),
        features=page_features(),
        examples=listed,
        example_text=home.text(),
        answers=prose(SITE / language / "answers" / f"{name}.md", t, task.path, in_sections=True),
    )


def conventions_page(site: Site, language: str) -> str:
    t = translator(language, home="../")
    files = sorted((SITE / language / "conventions").glob("*.md"))
    links = {"report": site.report_url} if site.report_url else {}
    introduction, *parts = (
        prose_document(file, t, CONVENTIONS, references=links)
        for file in files
        if site.report_url or file.name != _HOW_TO_REPORT
    )
    return render_page(
        site,
        "article.html",
        t,
        CONVENTIONS,
        title=t("page.conventions.title"),
        description=t("page.conventions.description"),
        introduction=introduction.html,
        sections=[section for part in parts for section in part.sections],
        body=Markup().join(part.html for part in parts),
    )


def root_page(site: Site) -> str:
    return _in_every_language(site, "./", heading="site.name", text="site.tagline", redirect=True)


def missing_page(site: Site) -> str:
    """Hosts serve it at any depth, so its links cannot be relative."""
    root = urlsplit(site.base_url).path if site.base_url else "/"
    return _in_every_language(
        site, root, heading="missing.title", text="missing.text", redirect=False
    )


def _in_every_language(site: Site, root: str, **context: object) -> str:
    t = translator(LANGUAGES[0])
    return render_page(
        site, "languages.html", t, None, root=root, description=t("site.tagline"), **context
    )


def render_page(
    site: Site, template: str, t: Translator, path: str | None, /, **context: Any
) -> str:
    shared = {
        **vars(site),
        "path": path,
        "root": f"../{t.home}",
        "policy": POLICY,
        "languages": [translator(language) for language in LANGUAGES],
        "counterparts": dict.fromkeys(LANGUAGES, path or ""),
        "navigation": _navigation(site, t),
    }
    return HtmlPrinter(t).template(template, **(shared | context))


def _navigation(site: Site, t: Translator) -> list[tuple[Translator, str, str]]:
    """Each link's language, address and text. A course in one language is offered in both."""
    links = [(t, task.path, t(f"page.{task.name}.link")) for task in calculators()]
    for course in site.courses:
        language = t.language if t.language in course.titles else next(iter(course.titles))
        links.append((translator(language), course.path, course.titles[language]))
    return [*links, (t, CONVENTIONS, t("page.conventions.link"))]
