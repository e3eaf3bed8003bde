"""Odds and rolls for any dice."""
