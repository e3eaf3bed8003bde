"""This package holds the Dragonball house rules, with a module for each chapter."""
