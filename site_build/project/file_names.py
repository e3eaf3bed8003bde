"""These functions read a file's name for its page's title, whether it opens its folder, and a path for any host."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable

from site_build.project.folder import is_markdown

_INDEXES = ("index", "readme", "_index")
# A title leaves out the marks or numbers that order a file, and the id that Notion adds to its name.
_NUMBERING = re.compile(r"^(?:[#_ ]+|0\d+ +(?=\D)|\d+(?:\.\d+)*(?: ?[-_.] ?)+(?=[^\W\d]))| [0-9a-f]{32}$")
_SAYS_NOTHING = re.compile(
    r"(?:ch|chap|chapter|part|page|section|book|doc|document|untitled|rules|main|v|p)?(?:\d+[a-z]?\d*)?"
)
# These language codes name translations. Any that is a word of games too, such as `hp` or `ki`, is left out.
_LANGUAGE = re.compile(
    r"(?:ar|bg|ca|cs|da|de|el|en|eo|es|eu|fa|fi|fr|gl|he|hr|hu|it|ja|jp|ko|nb|nl|no|pl|pt|ro|ru|sk|sv|th|tr|uk|vi|zh)"
    r"(?:[-_ ](?:[a-z]{2}|han[st]))?",
    re.IGNORECASE,
)
# Windows or a common host refuses each of these.
_UNSERVABLE = re.compile(r'[#?%:*"<>|\\\x00-\x1f]+|\.(?=html?$)', re.IGNORECASE)
_RESERVED = re.compile(r"assets|404|.*\.(?:json|xml|gz|js|txt|webmanifest)", re.IGNORECASE)
_DEVICE = re.compile(r"(con|prn|aux|nul|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))", re.IGNORECASE)
"""On Windows no file can have such a name, even with a suffix."""
_LONGEST_NAME = 200


def folded(words: str) -> str:
    """Return the words without the case, accents, spaces and punctuation in which spellings of one name differ."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words.casefold())))


def stem_of(name: str) -> str:
    """Return a path without its Markdown suffix. Its folders stay, and so does any other suffix."""
    return name.rpartition(".")[0] if is_markdown(name) else name


def index_names(names: Iterable[str]) -> dict[str, str]:
    """Return the name of the page that opens each folder, for the folders that have one."""
    stems = {name: posixpath.basename(stem_of(name)).lower() for name in names}
    ranked = sorted(
        (name for name in stems if stems[name] in _INDEXES),
        key=lambda name: (_INDEXES.index(stems[name]), not name.endswith(".md")),
    )
    return {posixpath.dirname(name): name for name in reversed(ranked)}


def title_from(name: str) -> str:
    """Return the title that a file's name suggests. An index takes its folder's name, so a book's own index gets ""."""
    folder, words = posixpath.split(stem_of(name))
    if words.lower() in _INDEXES:
        words = posixpath.basename(folder)
    words = _NUMBERING.sub("", words).replace("_", " ").strip() or words
    return words if words != words.lower() else words.replace("-", " ").capitalize()


def describes(title: str) -> bool:
    """Return whether a title says what its page is about. Names such as `ch01`, `13a` and `pt-BR` do not."""
    return not (_SAYS_NOTHING.fullmatch(folded(title)) or is_language(title))


def is_language(name: str) -> bool:
    return bool(_LANGUAGE.fullmatch(name))


def path_for(name: str, *, is_index: bool, taken: Iterable[str] = ()) -> str:
    """Return the path of a file's page inside its book, changed where need be so that any host can serve it.

    For a book at the site's root, give as `taken` the folders there that hold something else.
    """
    parts = [_servable(part) for part in stem_of(name).split("/")]
    if is_index:
        parts[-1] = "index"
    elif parts[-1] == "README":
        parts[-1] = "readme"  # MkDocs would make README the index.
    if (taken := list(taken)) and (parts[0].lower() in taken or _RESERVED.fullmatch(parts[0])):
        parts[0] += "-2"
    return "/".join(parts) + ".md"


def _servable(part: str) -> str:
    """Return one part of a path, changed where need be so that Windows and the common hosts accept it."""
    # Jekyll, and so GitHub Pages, leaves out a name that starts with an underscore.
    cleaned = _UNSERVABLE.sub(" ", part).encode()[:_LONGEST_NAME].decode(errors="ignore")
    name = " ".join(cleaned.split()).lstrip("_. ").rstrip(". ") or "page"
    return f"{device[1]}-2{name[device.end() :]}" if (device := _DEVICE.match(name)) else name
