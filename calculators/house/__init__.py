"""The Dragonball house rules: calculators and worked examples."""
