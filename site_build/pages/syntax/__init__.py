"""This package parses what people write besides CommonMark, with one markdown-it plugin in each file.

A parse's `env` says whether the book is `plain` and whether the page is a Homebrewery `brew`, and gathers `faults`.
The plugins share `faults.py` and `lines.py`.
"""
