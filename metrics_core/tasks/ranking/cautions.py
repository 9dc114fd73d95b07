"""Whether a ranking is worse than a random order, or too good to be true."""

import math
from itertools import repeat
from operator import truediv

from metrics_core.inference.cautions import almost_perfect, worse_than
from metrics_core.problems import Message
from metrics_core.study import Study, derived
from metrics_core.tasks.ranking.cutoff import cutoff
from metrics_core.tasks.ranking.results import headline
from metrics_core.tasks.ranking.sample import listed_relevant, sample


@derived
def cautions(study: Study) -> list[Message]:
    precision, _, ndcg = headline(study)
    relevant, lengths = listed_relevant(study), map(len, sample(study).lists.rows)
    shares = map(truediv, relevant, map(max, lengths, repeat(cutoff(study))))
    by_chance = math.fsum(shares) / len(relevant)
    # Lists in which nearly everything is relevant are hard to get wrong.
    queries = len(relevant) if by_chance < 0.9 else 0
    return worse_than(precision, by_chance, "note.worse_than_random") or almost_perfect(
        ndcg, queries
    )
