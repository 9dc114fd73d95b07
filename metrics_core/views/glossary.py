"""Rewords messages in the vocabulary of a field, such as clinical research.

Terms are replaced in a message's own text, before its placeholders are filled. A new message
therefore needs no second version, and the user's text is never touched.
"""

import re
from collections.abc import Mapping

# Messages in which a row is a line of a file or a matrix, or one of a participant's several rows.
_ABOUT_THE_TABLE = re.compile(
    r"""
    reading\.(?!left_out) | (columns|mend|shapes|totals|fault|hint|aggregated|replay)\.
    | option\.(report|rows) | rows\.(none|size\.lines) | setting\.interval_method
    | report\.(cost|independent|lead|not_merged|note|problem|slow)
    | multiclass\.(editor|side|problem|note\.(rows_are|maybe_shares))
    | multilabel\.(problem|note\.empty_lines)
    | problem\.(memory|needs_rows|aggregate|rows_is_input|counts_have_no_order|no_earlier_row)
    | setting\.(aggregate|block|data_in|header|matrix|model_column|one_row|relevant|retrieved)
    | setting\.(season|skip_invalid|unit|window) | report\.(entry|gap)\.one_row
    | note\.(aggregated|dependent_bins|maybe_listed_twice|no_unit|units_)
    | no_interval\.(long_block|one_of_units) | baseline_(is\.(?!prevalence)|source\.earlier)
    | compare\.(resampling_hint|alone\.no_rows|answers\.units) | answer\.groups\.(blank|no_rows)
    | export\.problem | learn\. | content\. | report\.only_you
    | differences\.else | part\.largest_errors | regression\.largest\.together
    """,
    re.VERBOSE,
)
# A placeholder, an option, or a keyword with its value.
_VERBATIM = r"\{[^{}]*\}|--[a-z-]+|[a-z_]+="
_LETTER = "[A-Za-z_]"


class Glossary:
    """One wording of one language, from the catalogue's keys under the wording's name.

    `terms` are replaced everywhere, and `rows` unless the message is about the table itself. The
    longest phrase wins, so one that maps to itself is kept. `messages` replace whole messages.
    """

    def __init__(self, catalogue: Mapping[str, str], wording: str) -> None:
        def section(name: str) -> dict[str, str]:
            prefix = f"{wording}.{name}."
            keys = (key for key in catalogue if key.startswith(prefix))
            return {key.removeprefix(prefix): catalogue[key] for key in keys}

        self._messages = section("messages")
        self._terms = _Phrases(section("terms"))
        self._with_rows = _Phrases(section("terms") | section("rows"))

    def message(self, key: str, template: str) -> str:
        if key in self._messages:
            return self._messages[key]
        return (self._terms if _ABOUT_THE_TABLE.match(key) else self._with_rows).replaced(template)

    def prose(self, text: str) -> str:
        """Our own text that is no message, such as the answers under a calculator."""
        return self._with_rows.replaced(text)


class _Phrases:
    """Replaces whole words in one pass, so that no replacement is replaced again.

    >>> _Phrases({"row": "case", "a miss": "an error"}).replaced("A miss in row {row}, --row rows")
    'An error in case {row}, --row rows'
    """

    def __init__(self, phrases: Mapping[str, str]) -> None:
        self._phrases = {_capital(old): _capital(new) for old, new in phrases.items()}
        self._phrases |= phrases
        longest_first = sorted(self._phrases, key=len, reverse=True)
        self._pattern = re.compile("|".join([*map(_as_words, longest_first), _VERBATIM]))

    def replaced(self, text: str) -> str:
        return self._pattern.sub(lambda match: self._phrases.get(match[0], match[0]), text)


def _capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def _as_words(phrase: str) -> str:
    """A pattern for the phrase. Chinese has no boundaries between words to look for."""
    before = f"(?<!{_LETTER})" if re.match(_LETTER, phrase[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, phrase[-1]) else ""
    return before + re.escape(phrase) + after
