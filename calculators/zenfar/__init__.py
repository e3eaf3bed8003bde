"""Zenfar: calculators and worked examples."""
