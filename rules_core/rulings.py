"""A ruling is a question that a book leaves open, and its readings are the ways to answer it."""

from dataclasses import dataclass
from enum import Enum
from typing import Self

from rules_core.errors import DeclarationError, InputError
from rules_core.names import checked_id, slug


@dataclass(frozen=True, eq=False)
class Reading:
    """A reading is one answer to a ruling: a few words to label its switch, and the evidence for it."""

    label: str
    evidence: str


class Ruling(Enum):
    """A ruling is declared by subclassing this with `id=`.

    The subclass's docstring is the question, which readers see. Its members are Readings, and the first is the default.
    """

    _id: str
    _value_: Reading

    def __init_subclass__(cls, *, id: str = "") -> None:
        cls._id = checked_id(id)
        if not cls.__dict__.get("__doc__"):
            raise DeclarationError(f"ruling {id} needs its question as a docstring")
        if len(cls) < 2 or not all(isinstance(reading.value, Reading) for reading in cls):
            raise DeclarationError(f"ruling {id} needs two or more members, each a Reading(label, evidence)")

    @classmethod
    def id(cls) -> str:
        return cls._id

    @classmethod
    def question(cls) -> str:
        return " ".join((cls.__doc__ or "").split())

    @classmethod
    def default(cls) -> Self:
        return next(iter(cls))

    @classmethod
    def named(cls, key: object) -> Self:
        """Return the reading that has this key, or raise an InputError that lists the keys."""
        for reading in cls:
            if reading.key == slug(str(key)):
                return reading
        keys = " or ".join(reading.key for reading in cls)
        raise InputError(f"The ruling {cls.id()} can be {keys}.", field=cls.id())

    @property
    def key(self) -> str:
        """The key is the reading's name in requests, links and mkdocs.yml: `PRO_RATA` is `pro-rata`."""
        return slug(self.name)

    @property
    def label(self) -> str:
        return self._value_.label

    @property
    def evidence(self) -> str:
        return self._value_.evidence
