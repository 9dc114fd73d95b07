"""What the worker calls. Each answer is a status and a text, so no exception reaches JavaScript."""

import gc
import json
import traceback
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metrics_core.publish.runtime.inside import pack_importer, page_parquet
else:
    import pack_importer
    import page_parquet

_DECODER = "bs4.dammit"


def start(sort: Callable[..., object], convert: Callable[..., bool]) -> str:
    def import_core() -> str:
        import_module("metrics_core.browser")
        primitives = import_module("metrics_core.numerics.primitives")
        primitives.lend(primitives.Primitives(sort, convert))
        gc.freeze()
        gc.enable()
        return "null"

    return _attempt(import_core)


def call(
    request: str, data: page_parquet.Buffer | None, on_progress: Callable[[str, float], object]
) -> str:
    handle = import_module("metrics_core.browser").handle
    return _attempt(lambda: handle(request, None if data is None else data.to_bytes(), on_progress))


def add_pack(pack: page_parquet.Buffer) -> None:
    pack_importer.add_pack(pack.to_bytes())
    if _DECODER in pack_importer.modules:
        # Packs arrive while the page is idle, so the first file need not wait for this import.
        _attempt(lambda: import_module(_DECODER).__name__)


def _attempt(work: Callable[[], str]) -> str:
    try:
        answer = work()
        page_parquet.forget_earlier_files()
        return f"done {answer}"
    except page_parquet.DecodingNeeded:
        return f"parquet {json.dumps(page_parquet.limits())}"
    except pack_importer.PackNeeded as needed:
        return f"needs {needed}"
    except MemoryError:
        return "memory MemoryError"
    except Exception:
        return "crashed " + traceback.format_exc()
