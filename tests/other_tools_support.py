"""What a calculator says that other tools would print."""

from metrics_core.study import Dataset, Study
from metrics_core.tasks import TASKS

PAIRS = "label,score\n1,0.9\n1,0.4\n0,0.8\n0,0.3"
TIED = "doc,relevance,score\nd1,1,5\nd10,0,4\nd9,1,4\nd2,0,4"


def table(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def listed(name, study):
    return TASKS[name]().in_use(study).evidence().other_tools(study)


def discrepancies(name, text, **settings):
    """{cause: {subject: what each tool gives}}"""
    return {
        one.cause: {
            getattr(line.subject, "key", line.subject): list(line.others) for line in one.lines
        }
        for one in listed(name, Study(Dataset(text), settings))
    }
