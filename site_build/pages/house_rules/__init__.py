"""This package applies house rules. A book that `amends` another is a layer over it.

amend_lines.py takes the `::: amend` lines from the layer and puts them in force, before any calculator is drawn.
sections.py finds each house rule, boxes.py shows it at the rule that it changes, links.py marks the links to that rule,
and changes.py lists them all on one page.
"""
