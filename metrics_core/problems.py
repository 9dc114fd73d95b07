"""What the core has to say, as keys and parameters. Only `views` turns them into sentences."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

# Settings by their names: text, several texts, True for a flag, or "" to go back to the default.
Remedy = Mapping[str, str | tuple[str, ...] | bool]


class Rule(IntEnum):
    """The conventions that results follow, under their numbers on the conventions page."""

    UNDEFINED = 1
    F_SCORES = 2
    MCC = 3
    THRESHOLD = 4
    TIED_SCORES = 5
    AUC = 6
    AP = 7
    ROUNDING = 8
    CLASS_AVERAGES = 9
    CLASS_PROBABILITIES = 10
    MAPE = 11
    R2 = 12
    TIED_RANKS = 13
    RELEVANCE = 14
    ALL_RELEVANT = 15
    PROBABILITIES = 16
    LOG_FLOOR = 17
    CALIBRATION = 18
    THRESHOLD_CHOICE = 19
    SPLIT = 20
    WEIGHTS = 21
    INTERVALS = 22
    BOOTSTRAP = 23
    COMPARISONS = 24
    BASELINES = 25
    GROUPS = 26
    SEVERAL_MODELS = 27
    BETWEEN_GROUPS = 28
    PARTIAL_AUC = 29
    COMBINATION = 30
    THRESHOLD_INTERVAL = 31
    TIME = 32
    PERIODS = 33
    SAVING = 34
    DECILES = 35
    REWEIGHTING = 36
    ORDERED_CLASSES = 37
    LABEL_SETS = 38
    LABEL_AVERAGES = 39
    ENGINES = 40


class Message:
    """A key of the message catalogues, and the values for its placeholders.

    Four parameters are also acted on. `rule` links to a convention, and `line` points at a line of
    the table. `remedy` holds the settings that would change what the message describes: the page
    shows a button worded by the key `<key>_remedy`, and the terminal the options to type.
    `calculator` names another calculator, in which the page offers to open the table.
    """

    __slots__ = ("key", "params")

    def __init__(self, key: str, /, **params: object) -> None:
        self.key = key
        self.params = params

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.params) == (other.key, other.params)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.params!r})"


class Refusal(Exception):
    """Input that gives no result until it is mended or a question is answered.

    `details` are listed under the message.
    `setting` names the setting that settles the matter, and `choices` its sensible values.
    """

    def __init__(
        self,
        message: Message,
        *,
        details: Sequence[Message] = (),
        setting: str | None = None,
        choices: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.details = tuple(details)
        self.setting = setting
        self.choices = tuple(choices)
