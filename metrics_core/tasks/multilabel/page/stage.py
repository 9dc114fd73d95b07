"""What the multilabel page can show on a projector."""

from metrics_core.views.page.stage import Picture, Stage

STAGE = Stage(
    pictures=(
        Picture("one-label", is_matrix=True),
        Picture("one-label", 1, card="auc"),
        Picture("one-label", 2, card="ap"),
    ),
    card_regions=("overall-cards", "one-label", "average-cards", "score-cards"),
    first_cards=("precision", "recall", "subset_accuracy", "hamming_loss"),
    slider_regions=("slider",),
    menu_region="one-label",
    follow_menu=("one-label",),
)
