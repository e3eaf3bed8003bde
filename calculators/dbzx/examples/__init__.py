"""This package holds the worked examples of Dragonball ZX, pinned to the figures that it prints."""
