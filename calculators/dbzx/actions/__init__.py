"""This package holds the fight actions of Dragonball ZX. `menu` lists them, and the other modules resolve them."""
