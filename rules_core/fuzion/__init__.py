"""This package holds the rules that the two Dragonball books share, as both expand one Fuzion game."""
