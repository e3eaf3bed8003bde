"""Dragonball ZX: a module a chapter."""
