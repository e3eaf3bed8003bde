"""This package turns each `::: kind id` line into what it names. expanding.py holds the step; each kind has a file."""
