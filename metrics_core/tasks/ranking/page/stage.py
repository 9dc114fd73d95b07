"""What the ranking page can show on a projector."""

from metrics_core.views.page.stage import Picture, Stage

STAGE = Stage(
    pictures=(Picture("ranked-list"), Picture("k-chart", legend="k-legend")),
    card_regions=("overall-cards", "query-cards"),
    first_cards=("precision_at_k", "recall_at_k", "ndcg_at_k"),
    slider_regions=("scale", "slider"),
    menu_region="query-picker",
    follow_menu=("ranked-list", "query-cards"),
)
