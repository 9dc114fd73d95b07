"""What the binary page can show on a projector."""

from metrics_core.views.page.stage import Picture, Stage

STAGE = Stage(
    pictures=(
        Picture("matrix", is_matrix=True),
        Picture("roc", card="auc"),
        Picture("pr", card="ap"),
    ),
    card_regions=("threshold-cards", "prevalence-card", "area-cards", "more-area-cards"),
    first_cards=("accuracy", "precision", "recall", "f1"),
    slider_regions=("samples", "slider"),
)
