"""Let λ be printed where the output cannot hold it, as in a file on Windows."""

import codecs
import sys
from io import TextIOWrapper

SPELLINGS = {"λ": "lambda", "β": "beta", "σ": "sigma", "Φ": "Phi", "‖": "||", "✓": "+", "✗": "x"}


def spell_out_what_cannot_be_printed() -> None:
    """Replace a UnicodeEncodeError on standard output by the character's name, or its number."""
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.encoding.lower().startswith("utf"):
        codecs.register_error("spell out", _spell_out)
        sys.stdout.reconfigure(errors="spell out")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return SPELLINGS.get(letter, ascii(letter)[1:-1]), error.start + 1
