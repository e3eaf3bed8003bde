"""A book's Markdown, from bytes to HTML. Every step works on markdown-it's tokens, never on raw text."""
