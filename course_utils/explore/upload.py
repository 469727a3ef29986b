"""An upload button that runs the whole analysis on the reader's file."""

from contextlib import redirect_stdout
from html import escape
from io import BytesIO, StringIO
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ..analysis.comparison import Comparison, compare
from ..datasets.bundled import Dataset
from ..datasets.cells import find_columns, read_grid
from ..datasets.reading import read_table
from . import analysis


class Upload:
    """Choose a file, then its target. Afterwards `data` and `comparison` hold the results."""

    def __init__(self, **options: Any) -> None:
        self.options = options
        self.data: Dataset | None = None
        self.comparison: Comparison | None = None
        self.file = widgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx", description="Your table")
        self.target = widgets.Dropdown(description="Predict", disabled=True)
        self.message, self.output = widgets.HTML(), widgets.Output()
        self.widget = widgets.VBox(
            [widgets.HBox([self.file, self.target]), self.message, self.output]
        )
        self.file.observe(self._list_columns, "value")
        self.target.observe(self._analyse, "value")

    def _say(self, words: str) -> None:
        self.message.value = f'<p class="mathjax_ignore" role="status">{escape(words)}</p>'

    def _complain(self, error: Exception) -> None:
        self._say(f"{error} (Any argument named here goes inside cu.upload(...).)")

    def _opened(self) -> BytesIO:
        return BytesIO(self.file.value[0].content)

    def _forget(self) -> None:
        self.data = self.comparison = None
        self.output.clear_output()

    def _list_columns(self, _: Any) -> None:
        self._forget()
        self.target.options, self.target.disabled = [], True
        if not self.file.value:
            return
        try:
            settings = [self.options.get(name) for name in ("sep", "encoding", "sheet")]
            names = find_columns(read_grid(self._opened(), *settings), None).names
        except ValueError as error:
            self._complain(error)
            return
        self.target.options = [("choose a column", None), *((n, n) for n in names if n)]
        self.target.disabled = False
        self._say(f"Read {self.file.value[0].name}. Now choose the column to predict.")

    def _analyse(self, _: Any) -> None:
        if self.target.value is None:
            return
        self._forget()
        self._say("Working...")
        with self.output:
            try:
                with redirect_stdout(StringIO()):  # the data's table repeats these notes
                    self.data = read_table(self._opened(), self.target.value, **self.options)
                self.comparison = compare(self.data)
            except (ValueError, ArithmeticError) as error:
                self._complain(error)
                return
            display(
                self.data, self.comparison, self.comparison.weights(), analysis(self.comparison)
            )
            self._say(f"Predicting {self.target.value}.")

    def __repr__(self) -> str:
        return "<An upload button. Run this cell in JupyterLab to use it.>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {**self.widget._repr_mimebundle_(), "text/plain": repr(self)}


def upload(**options: Any) -> Upload:
    """A button that runs `read_table`, with these options, and `compare` on a chosen file."""
    return Upload(**options)
