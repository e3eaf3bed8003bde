"""This package makes buttons of a page's dice, and gives each roll table its Roll bar, its odds and its chains."""
