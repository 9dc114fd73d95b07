"""Each calculator's examples, listed in `site/examples/<calculator>/index.toml`."""

import tomllib
from typing import NamedTuple

from metrics_core.study.settings import RawSettings
from metrics_core.views.resources import SITE


class Example(NamedTuple):
    name: str
    path: str
    settings: RawSettings

    def text(self) -> str:
        return (SITE / self.path).read_text(encoding="utf-8")


def examples(calculator: str) -> list[Example]:
    """A calculator's examples. The page opens with the first."""
    folder = f"examples/{calculator}"
    listed = tomllib.loads((SITE / folder / "index.toml").read_text(encoding="utf-8"))
    return [
        Example(
            name,
            f"{folder}/{name}.csv",
            {key: raw if isinstance(raw, str) else tuple(raw) for key, raw in settings.items()},
        )
        for name, settings in listed.items()
    ]
