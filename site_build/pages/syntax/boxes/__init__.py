"""This package parses text that is set apart in a box or a fold: our notes, and other tools' callouts and tabs."""
