"""What the regression page can show on a projector."""

from metrics_core.views.page.stage import Picture, Stage

STAGE = Stage(
    pictures=(
        Picture("largest-errors"),
        Picture("fit", card="r2"),
        Picture("residuals", card="bias"),
        Picture("distribution", card="mae"),
    ),
    card_regions=("average-cards", "asked-cards", "quantile-cards"),
    first_cards=("mae", "mse", "rmse"),
)
