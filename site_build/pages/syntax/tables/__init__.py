"""This package parses tables as GitHub, Homebrewery and Pandoc write them. Every kind gives the same tokens."""
