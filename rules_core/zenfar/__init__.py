"""Zenfar: a module a chapter."""
