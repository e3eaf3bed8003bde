"""This package turns Markdown files into pages of tokens, and gives them their titles and their order."""
