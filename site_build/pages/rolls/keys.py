"""The reader of a table's keys is in site_build/pages/tables/keys.py."""

from site_build.pages.tables.keys import read_key

__all__ = ["read_key"]
