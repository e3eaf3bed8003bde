"""The rules as pure functions and tables. Standard library only; no I/O."""
