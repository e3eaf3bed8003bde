"""This package holds the plugin and the code that runs MkDocs. No other code may import MkDocs."""
