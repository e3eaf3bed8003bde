"""Turns books into a site, on the author's machine."""
