"""This package holds the calculators, worked examples, sheet and fight actions of Dragonball ZX."""
