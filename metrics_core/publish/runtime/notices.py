"""The licence notices of everything in the runtime."""

import re
from importlib import metadata
from pathlib import Path

from metrics_core.publish.runtime.library import DISTRIBUTIONS

# The texts for what comes from npm are kept here: Pyodide, what it links, and the Parquet reader.
LICENCES = Path(__file__).parent / "licences"


def notices() -> str:
    sections = [(path.stem, path.read_text("utf-8")) for path in sorted(LICENCES.glob("*.txt"))]
    for name in DISTRIBUTIONS:
        files = [f for f in metadata.files(name) or () if re.match("LICEN[CS]E|COPYING", f.name)]
        if not files:
            raise FileNotFoundError(f"{name} is installed without its licence")
        title = f"{name} {metadata.version(name)}"
        sections += [(f"{title} ({file.name})", file.read_text("utf-8")) for file in files]
    rule = "=" * 78
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections)
