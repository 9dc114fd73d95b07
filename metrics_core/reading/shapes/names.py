"""The names of the columns that give a table its shape."""

import re
from collections.abc import Iterable

from metrics_core.reading.values.column import Column
from metrics_core.reading.values.names import Hint, is_index_name, name_hint

QUERY_NAME = re.compile(r"(query|查询词?)(id|编号)?|qid")
# These may just as well name what is ranked, so they are only suggested.
OWNER_NAME = re.compile(r"(user|session|topic|question|用户|会话|问题)(id|编号)?|uid")
ITEM_NAME = re.compile(
    r"(doc(ument)?|item|product|corpus|passage|movie|文档|物品|商品)(id|no|name|编号|名称)?|pid"
)
RANK_NAME = re.compile(r"(pred(icted)?|model)?rank(ing)?|排名|名次")
RETRIEVED_NAME = re.compile(r"(retriev|recommend|ranked|检索|召回|推荐).*")
RELEVANT_NAME = re.compile(
    r"(relevant|gold|groundtruth|gt|truth|true|actual|expected|reference|相关|真实|标准).*"
)


def is_named(column: Column, name: re.Pattern[str]) -> bool:
    return bool(name.fullmatch(re.sub(r"[\W_]", "", column.name.casefold())))


def hinted(among: Iterable[Column], hint: Hint) -> list[Column]:
    return [column for column in among if name_hint(column.name) & hint]


def like_ids(among: Iterable[Column]) -> list[Column]:
    """The columns named as IDs. The numbers that pandas gives the rows are only their order."""
    return [column for column in hinted(among, Hint.ID) if not is_index_name(column.name)]


def named(among: Iterable[Column], name: re.Pattern[str]) -> list[Column]:
    return [column for column in among if is_named(column, name)]
