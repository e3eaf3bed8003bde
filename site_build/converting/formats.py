"""This module lists the formats that can be imported, and reads a file with the reader for its format."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from site_build.converting.document import Document, UnreadableError
from site_build.converting.headings import find_headings
from site_build.converting.secrecy import settle_secrets
from site_build.converting.word_count import words_of
from site_build.faults import BuildError


class Format(NamedTuple):
    reader: str
    """This module of the package has a `read(document)`. It is imported late, as its library may not be installed."""
    most_megabytes: int
    endings: tuple[str, ...]


SHEETS = Format("sheets.reader", 20, (".csv", ".tsv", ".xlsx"))
_FORMATS = (
    Format("pdf.reader", 500, (".pdf",)),
    Format("office.word", 200, (".docx",)),
    Format("webpage.epub", 200, (".epub",)),
    Format("office.pandoc", 200, (".odt", ".rtf")),
    Format("webpage.reader", 20, (".html", ".htm", ".xhtml")),
    Format("text.reader", 10, (".txt", ".text")),
    Format("markdown_file", 10, (".md", ".markdown")),
    SHEETS,
)
_MEGABYTE = 1_000_000
_SAVE_AS = {".doc": ".docx", ".pages": ".docx", ".xls": ".xlsx", ".ods": ".xlsx", ".numbers": ".xlsx", ".mobi": ".epub"}


def format_of(file: Path) -> Format:
    """Return the file's format, or raise BuildError if the file is missing, too large or of an unknown kind."""
    ending = file.suffix.lower() or ".txt"
    if not file.is_file():
        raise BuildError(f"{file} is a folder. Name the files in it" if file.is_dir() else f"There is no file {file}")
    for format in _FORMATS:
        if ending in format.endings:
            most = format.most_megabytes
            if file.stat().st_size > most * _MEGABYTE:
                raise BuildError(f"{file} is over {most} MB, the most for its kind. Split it, and import the parts")
            return format
    known = " ".join(ending for format in _FORMATS for ending in format.endings)
    advice = f"Save it as {_SAVE_AS[ending]} first" if ending in _SAVE_AS else f"These can be: {known}"
    raise BuildError(f"{file} is of a kind that cannot be imported. {advice}")


def read_document(file: Path, format: Format) -> Document:
    """Read the file and find its headings, or raise a BuildError that names the file."""
    document = Document(file)
    try:
        import_module(f"{__package__}.{format.reader}").read(document)
    except ModuleNotFoundError as error:
        raise BuildError(
            f'Reading {file} needs {error.name}. Install it with: pip install "tableside[import]"'
        ) from error
    except UnreadableError as error:
        raise BuildError(f"{file} {error}") from error
    except UnicodeError as error:
        raise BuildError(f"{file} cannot be read as text: {error}. Save it as UTF-8") from error
    except OSError as error:
        raise BuildError(f"{file} cannot be read: {error.strerror or error}") from error
    except RecursionError as error:
        raise BuildError(f"{file} is nested too deeply to read") from error
    if not any(words_of(text) for _, text in document.source):
        raise BuildError(f"{file} holds no text")
    settle_secrets(document)
    find_headings(document)
    return document
