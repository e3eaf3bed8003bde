"""The questions that players ask, composed from rules_core. Standard library only."""
