"""A report on a model: one HTML page with no script, no link, no data rows and no paths."""

from collections.abc import Callable, Sequence

from engine.export.report import explained, results, sections
from engine.export.report.markup import TRANSLATE, Markup, tag
from engine.export.report.subject import Subject
from engine.messages import Message

HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
)
STYLE = Markup("""
body { font: 15px/1.5 system-ui, sans-serif; color: #1b212b; background: #fff;
  max-width: 800px; margin: 2.5em auto; padding: 0 1em; overflow-wrap: anywhere; }
h1 { margin-bottom: 0; line-height: 1.2; }
h1 + p, .facts td:first-child { color: #535d6d; }
h2 { font-size: 1.2em; margin: 1.8em 0 .6em; break-after: avoid; }
h3 { font-size: 1em; break-after: avoid; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .3em .6em; border-bottom: 1px solid #e6eaf0; vertical-align: top; }
th { text-align: left; overflow-wrap: normal; }
.figures td + td, .figures th + th { text-align: right; }
.facts td:first-child { width: 11em; }
.pair { display: flex; flex-wrap: wrap; gap: 14px 30px; align-items: start; }
.pair > * { flex: 1 1 280px; width: auto; margin: 0; } .pair svg { margin: 0; }
figure, table, .card { break-inside: avoid; }
.card { border-left: 4px solid #2368d9; background: #f5f7fa; padding: .6em 1em; margin: .8em 0; }
.card p { margin: .3em 0 0; }
.warning { border-color: #b85c00; } .error { border-color: #c92a3c; }
.good { border-color: #109a72; background: #eef8f4; } div.card > b { font-size: 1.08em; }
.note { color: #535d6d; font-size: .88em; } span.note { margin-left: 1em; }
figure { margin: 1.2em 0; } .pair { margin: 1.2em 0; } .figures td + td { white-space: nowrap; }
.mine { color: #2f74e0; } .other { color: #667080; } .dot { fill: currentColor; }
@page { margin: 18mm 16mm; }
@media print { body { margin: 0; padding: 0; max-width: none; font-size: 10pt; }
  .card { print-color-adjust: exact; } }
.key { margin-left: 1em; } .key::before { content: "\\2014  "; font-weight: 900; }
.train { color: #2f74e0; } .validation { color: #c96a08; }
svg { display: block; max-width: 100%; height: auto; margin: 0 auto; }
text { font-size: 12px; fill: #535d6d; } text.name { font-size: 14px; fill: #1b212b; }
path { fill: none; stroke: #939cab; stroke-linecap: round; stroke-linejoin: round; }
.wire { stroke-width: 1.5; } .grid { stroke: #e6eaf0; } .kept { stroke-dasharray: 4 4; }
.curve { stroke: currentColor; stroke-width: 2; }
rect { fill: #f5f7fa; stroke: #939cab; } rect.weights { fill: #eaf1fd; stroke: #2f74e0; }
rect.output, rect.activation { fill: #e7f6f1; stroke: #109a72; }
rect.norm { fill: #f3eefb; stroke: #8a5ad6; } rect.dropout { fill: #fdf2e8; stroke: #e8831a; }
""")


SECTIONS: Sequence[tuple[Message, Callable[[Subject], list[Markup]]]] = (
    (Message("Conclusion"), results.summary),
    (Message("Scores"), results.scores),
    (Message("Decision"), results.decision),
    (Message("What matters"), explained.what_it_depends_on),
    (Message("Where it errs"), explained.where_it_errs),
    (Message("Learning"), sections.curves),
    (Message("Findings"), sections.findings),
    (Message("Network"), sections.network),
    (Message("Data"), sections.data),
    (Message("Settings"), sections.settings),
)
"""In order. A section that returns nothing is left out."""


def report_page(
    subject: Subject, translate: Callable[[str], str] = str, language: str = "en"
) -> str:
    """`translate` turns an English template into one in the `language`."""
    english = TRANSLATE.set(translate)
    try:
        return f"<!DOCTYPE html>\n{_page(subject, language)}\n"
    finally:
        TRANSLATE.reset(english)


def _page(subject: Subject, language: str) -> Markup:
    model = subject.model
    title = Message("A neural network for {data}", data=model.project.data.source.title)
    summary = Message(
        "Layers: {layers:,} · Parameters: {parameters:,} · Epochs: {epochs:,.0f} · "
        "Made with MLP Playground",
        layers=len(model.members[0].survey.layers),
        parameters=model.parameters,
        epochs=model.run.epochs,
    )
    body = (
        tag("section", tag("h2", heading), *content)
        for heading, section in SECTIONS
        if (content := section(subject))
    )
    return tag(
        "html",
        tag("head", HEAD, tag("title", title), tag("style", STYLE)),
        tag("body", tag("h1", title), tag("p", summary), *body),
        lang=language,
    )
