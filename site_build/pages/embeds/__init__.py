"""This package turns each `::: kind id` line into what it names. expanding.py holds the step; each kind has a file."""

from site_build.pages.embeds.expanding import expand_embeds

__all__ = ["expand_embeds"]
