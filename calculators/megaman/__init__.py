"""This package holds the calculators, worked examples, sheets and fight actions of Megaman.EXE."""
