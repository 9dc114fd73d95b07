"""The page of each live demonstration, which is projected whole or embedded in a lesson."""

from markupsafe import Markup

from metrics_core.demos import NAMES, calculator_name
from metrics_core.publish.site.pages import Site, render_page
from metrics_core.study import Dataset, Study
from metrics_core.views.page.calculator import DEMO_PATH, calculator, page_translator, render


def demo_pages(site: Site, language: str) -> dict[str, str]:
    """The HTML of each, by its file's path in the site."""
    return {
        f"{language}/{DEMO_PATH.format(name)}index.html": _page(site, name, language)
        for name in NAMES
    }


def _page(site: Site, name: str, language: str) -> str:
    module = calculator_name(name)
    t = page_translator(module, language)
    regions = render(calculator(module), Study(Dataset(), {}), t).regions
    return render_page(
        site,
        "demo.html",
        t,
        DEMO_PATH.format(name),
        name=name,
        names=NAMES,
        title=t(f"demo.{name}.title"),
        description=t(f"demo.{name}.description"),
        regions={region: Markup(html) for region, html in regions.items()},
        page_config={"calculator": module, "language": language},
    )
