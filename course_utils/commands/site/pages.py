"""One executed notebook as the body of a web page."""

import re
from html import unescape
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ...explore.engine.explorer import Explorer
from ...explore.engine.recording import figure_html, record

ASSETS = Path(__file__).parent / "assets"
MIME = "application/vnd.course-utils.frames+json"

# Spacing and shapes that TeX gets right by itself, and a browser has to be told.
AS_IN_TEX = {
    r'<mo(?: stretchy="false")?>(&#x0007C;|&#x0002F;)</mo>': (
        r'<mo stretchy="false" lspace="0" rspace="0">\1</mo>'
    ),
    r"<m[io][^>]*>(log|exp|sin|cos|det|max|sign|Var)</m[io]>": (
        r'<mo lspace="0.12em" rspace="0.12em">\1</mo>'
    ),
    r"<mi>(&#x003A6;)</mi>": r'<mi mathvariant="normal">\1</mi>',
}


def mathml(latex: str, display: str) -> str:
    """Mathematics that a browser draws by itself, with no script to wait for."""
    markup = convert(latex, display=display)
    for pattern, replacement in AS_IN_TEX.items():
        markup = re.sub(pattern, replacement, markup)
    return markup


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return f'<span class="formula">{mathml(body, "block")}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^([^:#]*)\.ipynb(?=#|$)", r"\1.html", url), title)


def markdown(source: str) -> str:
    """Markdown as HTML, with links between lessons pointing at their pages."""
    html = MarkdownWithMath(_Renderer(escape=False)).render(source)
    # Keep punctuation on the same line as the formula before it.
    return re.sub(
        r"<math(?:(?!</math>).)*</math>[.,:;?)]+", r'<span class="whole">\g<0></span>', html
    )


def record_in_this_kernel() -> None:
    """From now on, showing an explorer gives its recording instead of its widget."""
    shell: Any = get_ipython()
    shell.display_formatter.mimebundle_formatter.for_type(Explorer, lambda e: {MIME: record(e)})


def recordings(notebook: Any) -> list[dict[str, Any]]:
    """The explorers that were recorded while the notebook ran."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data[MIME] for output in outputs if MIME in output.get("data", {})]


def body(notebook: Any) -> str:
    """The notebook's cells and outputs as HTML."""
    exporter = HTMLExporter(
        raw_template=(ASSETS / "cells.html.j2").read_text(encoding="utf-8"),
        filters={"prose": markdown, "explorer": figure_html},
    )
    return exporter.from_notebook_node(notebook)[0]


def heading(notebook: Any, fallback: str) -> tuple[str, str]:
    """A lesson's title, and the question that it sets in bold, as plain text."""
    opening = next((c.source for c in notebook.cells if c.cell_type == "markdown"), "")
    title, question = re.search(r"^# (.+)", opening, re.M), re.search(r"\*\*(.+?\?)\*\*", opening)
    plain = [re.sub(r"[$_*`]", "", unescape(m[1])) if m else "" for m in (title, question)]
    return plain[0] or fallback, plain[1]
