"""This package leaves private pages, folders and files out of the players' edition, with all that leads to them.

`rules.py` says what is private, by a page's own marks and by the settings of `jekyll.py` and `hugo.py`.
`leaving_out.py` holds the build's steps. What is secret within a page is the work of the `secrets` package.
"""
