"""This package turns a formula, as people type it, into a checked tree. compiler.py is where to start."""
