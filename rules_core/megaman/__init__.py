"""Megaman.EXE: a module a chapter."""
