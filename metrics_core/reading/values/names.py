"""What a column's name says about its role, in English and Chinese."""

import re
from enum import Flag, auto


class Hint(Flag):
    """The roles that a column's name suggests."""

    NOTHING = 0
    TRUE = auto()  # Certainly the truth.
    LABEL = auto()  # Usually the truth, but in some files the prediction.
    GRADE = auto()
    PREDICTED = auto()
    SCORE = auto()
    ID = auto()
    OTHER = auto()  # A weight, a group and the like, which apply only when chosen.


TRUTH = Hint.TRUE | Hint.LABEL | Hint.GRADE
OUTPUT = Hint.PREDICTED | Hint.SCORE

_VOCABULARY = {
    Hint.TRUE: "true actual actuals ytrue 真实 实际 真值 实测 真實 實際",
    Hint.LABEL: (
        "label labels class target targets y truth groundtruth gt gold obs observed outcome"
        " reference expected measured ytest category 标签 类别 目标 标注 金标准 结局 观测"
        " 標籤 類別 是否"
    ),
    Hint.GRADE: (
        "relevance relevant rel grade grades stars rating click clicked judgment qrel"
        " 相关 等级 点击 星级"
    ),
    Hint.PREDICTED: (
        "pred preds predict predicted prediction predictions ypred yhat hat forecast estimate"
        " estimated fitted output guess 预测 预估 估计 预报 输出 預測"
    ),
    Hint.SCORE: (
        "score scores prob probs proba probability probabilities p logit logits confidence conf"
        " risk yscore yprob similarity 概率 得分 分数 分值 评分 打分 置信度 機率 分數"
    ),
    Hint.ID: (
        "id ids idx index uid uuid no row 编号 序号 索引 住院号 门诊号 病历号 病案号 样本号 学号"
    ),
    Hint.OTHER: (
        "weight weights w count counts n freq frequency group unit user split fold resample query"
        " qid doc item total rank date time timestamp year epoch threshold note notes comment"
        " name sex gender correct error residual 权重 数量 次数 频数 分组 组别 用户 划分 查询"
        " 文档 总数 排名 日期 时间 阈值 备注 姓名 名称 性别 正确 误差"
    ),
}
_WORDS = {word: hint for hint, words in _VOCABULARY.items() for word in words.split()}
# These are as common in the names of a model's inputs: `credit_score`, `age_class`, 是否吸烟.
_EVERYDAY = {
    *("class", "category", "target", "targets", "reference", "expected", "measured", "gold"),
    *("grade", "grades", "stars", "rating", "estimate", "estimated", "output", "hat"),
    *("score", "scores", "risk", "p", "y", "类别", "目标", "是否", "類別", "等级", "星级"),
    *("预估", "估计", "输出", "得分", "分数", "分值", "评分", "打分", "分數"),
}
_CHINESE = [word for word in _WORDS if not word.isascii()]
_FILLERS = {"ground", "value", "values", "test", "val", "model", "sample", "is", "of"}
_CHINESE_FILLERS = "值", "结果", "模型", "样本", "性", "度", "的"

_TOKEN = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\dA-Za-z_]+")
_INDEX_NAME = re.compile(r"|unnamed: ?\d+(?:\.\d+)?|\.\.\.1|index|level_0|row\.?names|#", re.I)


def is_index_name(name: str) -> bool:
    return bool(_INDEX_NAME.fullmatch(name))


def name_tokens(name: str) -> list[str]:
    return [token.lower() for token in _TOKEN.findall(name.replace("ŷ", "yhat"))]


def _words(tokens: list[str]) -> list[str]:
    words = []
    for token in tokens:
        if not token.isascii():
            words += sorted((word for word in _CHINESE if word in token), key=token.find)
        # A single letter means little inside a longer name (`pos_y`), unless it leads (`p_yes`).
        elif token in _WORDS and (len(token) > 1 or token == tokens[0]):
            words.append(token)
    return words


def name_hint(name: str) -> Hint:
    tokens = name_tokens(name)
    hint = _WORDS.get("".join(tokens), Hint.NOTHING)
    words = _words(tokens)
    for word in words:
        hint |= _WORDS[word]
    if Hint.PREDICTED in hint:
        return hint & (Hint.PREDICTED | Hint.SCORE)
    if Hint.TRUE in hint:
        return hint & (Hint.TRUE | Hint.SCORE)
    # The last word decides: `risk_group` is a group, and `total_score` a score.
    if words and Hint.OTHER in hint and _WORDS[words[-1]] in (Hint.OTHER, Hint.ID):
        return Hint.OTHER
    hint &= ~Hint.OTHER
    return Hint.SCORE if Hint.SCORE in hint else (hint & ~Hint.ID or hint)


def is_known_name(name: str) -> bool:
    """Whether a text has only words usual in column names, unlike `LABEL_0` or `class a`."""
    tokens = name_tokens(name[:60])
    if "".join(tokens) in _WORDS:
        return True
    for token in tokens:
        if token not in _WORDS and token not in _FILLERS:
            if token.isascii():
                return False
            if re.sub("|".join([*_CHINESE, *_CHINESE_FILLERS]), "", token):
                return False
    return bool(tokens) and bool(name_hint(name))


def is_whole_name(name: str) -> bool:
    """Whether a name says its role and nothing else, as `y_true` does and `is_true` does not."""
    return is_known_name(name) and "is" not in name_tokens(name)


def is_technical_name(name: str) -> bool:
    """Whether a name has a word that only an evaluation would use, such as `prob` or `label`."""
    tokens, hint = name_tokens(name), name_hint(name) & ~(Hint.ID | Hint.OTHER)
    if tokens in (["y"], ["target"]) or (tokens[:1] in (["p"], ["y"]) and Hint.LABEL not in hint):
        return bool(hint)
    words = [*_words(tokens), "".join(tokens)]
    return any(word not in _EVERYDAY and _WORDS.get(word, Hint.NOTHING) & hint for word in words)


def subject_of(name: str, hint: Hint) -> str:
    """A name without its words for a role.

    >>> [subject_of(name, Hint.PREDICTED) for name in ("PredictedPrice", "price_pred", "预测房价")]
    ['price', 'price', '房价']
    """
    subject = "".join(token for token in name_tokens(name) if _WORDS.get(token) != hint)
    for word in _CHINESE:
        if _WORDS[word] == hint:
            subject = re.sub(f"{word}[值的]?", "", subject)
    return subject
