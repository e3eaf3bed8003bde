"""This package holds the rules of Megaman.EXE, with a module for each chapter."""
