"""This package reads a book as data: its tables by name, and its `calculator` and `generator` fences.

declaring.py holds the build's step. What is made here is JSON, which `calculators.data` runs.
"""
