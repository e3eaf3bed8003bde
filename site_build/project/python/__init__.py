"""This package imports a book's Python, finds what it declares, and tries each declaration."""
