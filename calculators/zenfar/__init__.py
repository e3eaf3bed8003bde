"""This package holds the calculators, worked example, sheet and fight actions of Zenfar."""
