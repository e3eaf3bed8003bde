"""What the two Dragonball books share, as both expand one Fuzion game."""
