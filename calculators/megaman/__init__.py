"""Megaman.EXE: calculators and worked examples."""
