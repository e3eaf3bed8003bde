"""This package turns books into a site. It runs on the author's machine."""
