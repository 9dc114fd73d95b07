"""Writes the ranking example that comes from a model. Needs the `bench` extra."""

from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from scripts.example_files import write_example

QUERIES = 20
RETRIEVED = 100
# Few enough that some digits are confused: on all 64 pixels nearly every list is perfect.
COMPONENTS = 5


def similar_digits() -> None:
    """The first images are searched for among the rest. Relevant means the same digit."""
    pixels, digits = load_digits(return_X_y=True)
    places = PCA(COMPONENTS, svd_solver="full").fit(pixels[QUERIES:]).transform(pixels)
    index = NearestNeighbors(n_neighbors=RETRIEVED).fit(places[QUERIES:])
    distances, found = index.kneighbors(places[:QUERIES])
    pairs = [(query, QUERIES + image) for query in range(QUERIES) for image in found[query]]
    write_example(
        "ranking/similar_digits",
        query=[f"image {query:02} ({digits[query]})" for query, _ in pairs],
        image=[f"image {image} ({digits[image]})" for _, image in pairs],
        same_digit=[int(digits[query] == digits[image]) for query, image in pairs],
        distance=distances.ravel(),
        total_relevant=[(digits[QUERIES:] == digits[query]).sum() for query, _ in pairs],
    )


if __name__ == "__main__":
    similar_digits()
