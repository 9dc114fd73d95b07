"""The setting that chooses a field's vocabulary. It changes words and no result."""

from metrics_core.study import settings

GENERAL = "general"
WORDING = settings.choice("wording", (GENERAL, "clinical"), GENERAL)
