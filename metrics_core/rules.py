"""The conventions that results follow, under their numbers on the site's conventions page."""

from enum import IntEnum


class Rule(IntEnum):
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
