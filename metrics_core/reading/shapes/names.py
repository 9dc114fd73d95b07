"""The names of the columns that give a table its shape."""

import re
from collections.abc import Iterable

from metrics_core.reading.values.column import Column

QUERY_NAME = re.compile(r"(query|查询词?)(id|编号)?|qid")
# These may just as well name what is ranked, so they are only suggested.
OWNER_NAME = re.compile(r"(user|session|topic|question|用户|会话|问题)(id|编号)?|uid")
ITEM_NAME = re.compile(
    r"(doc(ument)?|item|product|corpus|passage|movie|文档|物品|商品)(id|no|name|编号|名称)?|pid"
)


def is_named(column: Column, name: re.Pattern[str]) -> bool:
    return bool(name.fullmatch(re.sub(r"[\W_]", "", column.name.casefold())))


def named(among: Iterable[Column], name: re.Pattern[str]) -> list[Column]:
    return [column for column in among if is_named(column, name)]
