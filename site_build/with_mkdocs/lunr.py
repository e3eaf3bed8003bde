"""This module gets lunr, whose stemmer our search uses, from the copy that MkDocs ships for its own search."""

import re
from importlib.resources import files

import mkdocs

_DOCUMENTATION = re.compile(r"(?<=\n)[ ]*/\*\*\n.*?\*/\n", re.DOTALL)
"""This matches each documentation comment but the first, which is lunr's own notice."""


def lunr_script() -> str:
    """Return lunr's JavaScript under the full text of its licence, which MkDocs' copy only names."""
    script = files(mkdocs).joinpath("contrib/search/templates/search/lunr.js").read_text("utf-8")
    licence = files(__package__).joinpath("lunr-licence.txt").read_text("utf-8")
    return f"/*!\n{licence}*/ {_DOCUMENTATION.sub('', script)}"
