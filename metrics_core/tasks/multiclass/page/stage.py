"""What the multiclass page can show on a projector."""

from metrics_core.views.page.stage import Picture, Stage

STAGE = Stage(
    pictures=(
        Picture("heat-map", is_matrix=True),
        Picture("one-class", 1, card="auc"),
        Picture("one-class", 2, card="ap"),
        Picture("one-class", is_matrix=True),
    ),
    card_regions=(
        "overall-cards",
        "order-cards",
        "one-class",
        "average-cards",
        "probability-cards",
    ),
    first_cards=("accuracy", "precision", "recall", "f1"),
    menu_region="one-class",
    follow_menu=("one-class",),
    # Shares of a row are recalls, and shares of a column are precisions.
    fixed={"shares_of": ""},
)
