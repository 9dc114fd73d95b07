"""A summary as Markdown, for a pull request or the page of a CI job."""

from collections.abc import Iterator, Mapping, Sequence

from metrics_core.api import overview
from metrics_core.api.gate import Requirement
from metrics_core.api.requirements import findings, tally_text, verdict_word
from metrics_core.inference.summary import Summary
from metrics_core.views.exports.tables.markdown import as_markdown, as_paragraph
from metrics_core.views.formats.text_layout import TextLayout
from metrics_core.views.translator import Translator


def summary_markdown(
    summary: Summary,
    requirements: Sequence[Requirement],
    layout: TextLayout,
    t: Translator,
    paragraphs: Mapping[str, str] = {},
) -> str:
    """The verdicts, the input, the main tables and the notes, with every metric folded below."""
    blocks = list(_blocks(summary, requirements, layout, t))
    for title, text in paragraphs.items():
        blocks += [f"#### {title}", as_paragraph(text)]
    return "\n\n".join(block.strip() for block in blocks if block)


def _blocks(
    summary: Summary, requirements: Sequence[Requirement], layout: TextLayout, t: Translator
) -> Iterator[str]:
    yield f"### {tally_text(requirements, t) if requirements else t('overview.title')}"
    yield "\n".join(line for one in requirements for line in _requirement_lines(one, t))
    yield as_paragraph(overview.input_line(summary, t))
    keys = [*layout.columns, *(one.condition.key for one in requirements)]
    if "models" in summary.parts:
        yield as_markdown(overview.models_table(summary, layout, t, ""))
    else:
        yield as_markdown(overview.values_table(summary, t, keys))
    yield from map(as_markdown, overview.difference_tables(summary, keys, t))
    yield from map(as_markdown, overview.groups_tables(summary, layout, t))
    yield from (f"> {as_paragraph(t('text.note', note=note))}" for note in summary.notes)
    yield f"<details><summary>{t('overview.every_metric')}</summary>"
    yield as_markdown(overview.values_table(summary, t))
    yield "</details>"


def _requirement_lines(requirement: Requirement, t: Translator) -> Iterator[str]:
    # The grammar of a condition has no backtick, so its text cannot leave the code span.
    first, *others = map(as_paragraph, findings(requirement, t))
    verdict = f"{'✅' if requirement.holds else '❌'} **{verdict_word(requirement, t)}**"
    yield f"- {verdict} `{requirement.condition.text}` {first}"
    yield from (f"  - {line}" for line in others)
