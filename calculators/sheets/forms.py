"""This module makes the form of a character or a fighter from its dataclass."""

from calculators.fields import Record
from calculators.signatures import form_of
from rules_core.errors import DeclarationError


def record_form(kind: object, base: type) -> Record:
    """Make a form with the name first, then the book's own fields, and then the others that `base` gives."""
    if not (isinstance(kind, type) and issubclass(kind, base)):
        raise DeclarationError(f"its record must be a dataclass that subclasses {base.__name__}, not {kind}")
    fields = form_of(kind).fields
    if required := [field.name for field in fields if not field.optional]:
        raise DeclarationError(f"`{required[0]}` needs a default, so that a blank form can be read")
    last = set(base.__annotations__) - {"name"}
    return Record(kind=kind, fields=tuple(sorted(fields, key=lambda field: field.name in last)))
