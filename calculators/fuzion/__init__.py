"""This package holds the parts of the character sheet and of fight actions that the two Dragonball books share.

Each book adds its own powers and prices.
"""
