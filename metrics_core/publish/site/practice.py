"""The practice page, which arrives with the sets that the lessons link to."""

from metrics_core.practice import address
from metrics_core.practice.address import PRACTICE_PATH, read_address
from metrics_core.practice.kinds import TOPICS
from metrics_core.practice.requests import drawn_set, page_words
from metrics_core.publish.site.pages import Site, render_page
from metrics_core.views.page.render import page_translator


def practice_page(site: Site, language: str) -> str:
    t = page_translator(PRACTICE_PATH, language)
    linked = ["", *(f"topics={topic}" for topic in TOPICS)]
    stored = {fragment: drawn_set(read_address(fragment), t) for fragment in linked}
    return render_page(
        site,
        "practice.html",
        t,
        PRACTICE_PATH,
        title=t("page.practice.title"),
        description=t("page.practice.description"),
        page_config={"states": None},
        words=page_words(t),
        stored=stored,
        topics=list(TOPICS),
        most_each=address.MOST_EACH,
        most_variants=len(address.VARIANTS),
        longest_seed=address.LONGEST_SEED,
    )
