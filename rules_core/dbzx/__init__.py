"""This package holds the rules of Dragonball ZX, with a module for each chapter."""
