"""This package is the `tableside` command.

Each subcommand is a module with `add_to(commands)`, listed in `entry_point`, and imports MkDocs only when it is run.
"""

from site_build.command.entry_point import main

__all__ = ["main"]
