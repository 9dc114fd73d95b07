import random
import zlib
from base64 import urlsafe_b64decode
from urllib.parse import parse_qs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics_core.problems import Refusal
from metrics_core.study import Dataset, Study
from metrics_core.study.cache import TruthFile
from metrics_core.tasks import TASKS
from metrics_core.views.page.actions import Actions
from metrics_core.views.page.share import share_fragment
from metrics_core.views.translator import translator


def unpack(fragment, format=1):
    """As docs/sharing.md describes it."""
    packed = urlsafe_b64decode(fragment.removeprefix(f"share={format}.") + "==")
    *lines, data = zlib.decompress(packed).split(b"\n", 2)
    return *(parse_qs(line.decode(), keep_blank_values=True) for line in lines), data


def act(source, settings, language="en", **arguments):
    study = Study(Dataset(source, "zh"), settings)
    return Actions(TASKS["binary"](), study, translator(language), TASKS).run("share", arguments)


@given(st.text(), st.dictionaries(st.text(min_size=1), st.lists(st.text(), min_size=1)))
def test_any_text_and_settings_come_back(text, settings):
    assert unpack(share_fragment(text, settings)) == ({"source": ["text"]}, settings, text.encode())


def test_the_unpacked_limit_is_exact():
    room = 1_000_000 - len("source=text\n\n")
    assert len(unpack(share_fragment("0" * room, {}))[2]) == room
    with pytest.raises(Refusal, match="too_large"):
        share_fragment("0" * (room + 1), {})


@pytest.mark.parametrize("language", ["en", "zh"])
def test_too_much_gets_a_sentence_with_the_limit(language):
    for data, limit in (random.Random(0).randbytes(50_000), "64,000"), (bytes(10**6), "1,000,000"):
        made = act(data, {}, language, file="a.csv")
        assert made["fragment"] == ""
        assert limit in made["sentence"]


def test_a_file_keeps_its_bytes_its_name_and_the_language_it_was_opened_in():
    about = {"source": ["file"], "name": ["表 &\n.csv"], "language": ["zh"]}
    assert unpack(act(b"\xff\n\0", {}, file="表 &\n.csv")["fragment"]) == (about, {}, b"\xff\n\0")


def test_no_data_makes_no_link():
    assert act("", {})["fragment"] == ""


def test_typed_counts_take_nothing_of_the_hidden_table():
    made = act("secret,score\n1,0.5", {"tp": "3", "label": "secret"}, unused=["label"])
    assert unpack(made["fragment"]) == ({"source": ["none"]}, {"tp": ["3"]}, b"")


def test_a_truth_file_follows_the_table_in_format_2():
    dataset = Dataset("id,score\n", "zh", truth_file=TruthFile(b"\xff\n", "答案.csv"))
    made = Actions(TASKS["binary"](), Study(dataset, {}), translator("en"), TASKS).share()
    about = {
        "source": ["text"],
        "language": ["zh"],
        "truth_name": ["答案.csv"],
        "truth_size": ["2"],
    }
    assert unpack(made["fragment"], format=2) == (about, {}, b"id,score\n\xff\n")
