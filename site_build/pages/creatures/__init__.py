"""This package finds a book's creatures and their figures, so that each can join a fight."""
