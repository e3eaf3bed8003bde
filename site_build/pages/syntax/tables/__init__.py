"""This package parses tables as GitHub, Homebrewery and Pandoc write them. Every kind gives the same tokens."""

from site_build.pages.syntax.tables.rows import may_pad

__all__ = ["may_pad"]
