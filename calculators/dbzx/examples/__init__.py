"""The worked examples of Dragonball ZX, pinned to the figures that it prints."""
