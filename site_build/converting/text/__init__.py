"""This package reads plain text, in which only the layout tells tables, headings and lists from prose."""
