"""This package cleans the raw HTML in a page, and makes tokens of what Markdown could have said."""
