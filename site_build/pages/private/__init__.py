"""Private pages, folders and files are left out of the players' edition here, with all that would lead to them.

`rules.py` says what is private, by a page's own marks and by the settings of `jekyll.py` and `hugo.py`.
`leaving_out.py` holds the build's steps. What is secret within a page is the work of the `secrets` package.
"""
