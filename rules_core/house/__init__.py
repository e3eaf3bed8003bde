"""The Dragonball house rules: a module a chapter."""
