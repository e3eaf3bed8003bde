"""This package reads HTML and EPUB. Word, OpenDocument and RTF files also pass through it, as HTML."""
