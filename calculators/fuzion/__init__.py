"""What the two Dragonball books share: the character sheet, less each book's own powers and prices."""
