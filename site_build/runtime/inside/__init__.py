"""These modules run inside Pyodide, each on its own.

They import almost nothing, since every import costs time there.
"""
