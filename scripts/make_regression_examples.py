"""Writes the regression example that comes from a model. Needs the `bench` extra."""

from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

from scripts.example_files import write_example


def diabetes() -> None:
    """Each patient is predicted by a model that was fitted without them."""
    features, progression = load_diabetes(return_X_y=True)
    folds = KFold(5, shuffle=True, random_state=0)
    write_example(
        "regression/diabetes",
        progression=progression,
        linear=cross_val_predict(LinearRegression(), features, progression, cv=folds),
        neighbours=cross_val_predict(KNeighborsRegressor(), features, progression, cv=folds),
    )


if __name__ == "__main__":
    diabetes()
