"""The page of each live demonstration, which is projected whole or embedded in a lesson."""

from pathlib import Path

from markupsafe import Markup

from metrics_core.demos import DEMO_PATH, DEMOS
from metrics_core.publish.site.pages import Site, render_page
from metrics_core.publish.site.states import add_states
from metrics_core.study import Dataset, Study
from metrics_core.views.page.render import page_translator, render


def demo_pages(site: Site, language: str, out: Path) -> dict[str, str]:
    """The HTML of each demonstration, by its file's path in the site."""
    return {
        f"{language}/{DEMO_PATH.format(name)}index.html": _page(site, name, language, out)
        for name in DEMOS
    }


def _page(site: Site, name: str, language: str, out: Path) -> str:
    t = page_translator(DEMO_PATH.format(name), language)
    page, study = DEMOS[name](), Study(Dataset(), {})
    regions = render(page, study, t).regions
    return render_page(
        site,
        "demo.html",
        t,
        DEMO_PATH.format(name),
        name=name,
        names=list(DEMOS),
        title=t(f"demo.{name}.title"),
        description=t(f"demo.{name}.description"),
        regions={region: Markup(html) for region, html in regions.items()},
        page_config={
            "calculator": name,
            "language": language,
            "states": add_states(out, page, study, t),
        },
    )
