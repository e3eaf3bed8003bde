"""This package cuts comments and secrets out of a page's text before it is parsed, so that no later step sees them.

`editions.py` runs the passes in order, each on the text that the last one left. They all fail closed: a mark that is
never closed, or whose reach is unclear, hides more rather than less, and is reported. The GM's edition keeps the
secrets, and loses only the comments.
"""
