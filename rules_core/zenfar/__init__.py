"""This package holds the rules of Zenfar, with a module for each chapter."""
