"""This package holds the calculators, worked examples, sheet and fight actions of the Dragonball house rules."""
