"""This package joins pages to each other, by links, terms, glossaries and backlinks."""
