"""Dragonball ZX: calculators and worked examples."""
