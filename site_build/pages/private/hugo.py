"""This module finds what Hugo would not publish, by a page's `cascade` or by the settings of a site."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from site_build.pages.private.site_settings import (
    FrontMatter,
    Rule,
    as_settings,
    mapping_in,
    mappings_in,
    read_settings,
    texts_in,
    unreadable,
    within,
)
from site_build.project.file_names import stem_of
from site_build.project.private_marks import PUBLISH_DATES, is_future, is_yes, why_marked

_SETTINGS = re.compile(
    r"(?:(?P<root>.+?)/)??(?:(?P<own>hugo|config)|config/(?:_default|production)/(?P<part>[^/.]+)(?:\.[\w-]+)?)"
    r"\.(?:toml|ya?ml|json)",
    re.IGNORECASE,
)
_GLOB = {"*": ".*", "?": ".", "{": "(?:", "}": ")", ",": "|", "[": "[", "]": "]", "-": "-"}


def hugo_rules(files: Mapping[str, Path], pages: Mapping[str, FrontMatter], folder: Path, top: str) -> Iterator[Rule]:
    """Yield the rules by which Hugo would keep a book's files private. Raises BuildError if some cannot be read.

    `folder` is the book's, and `top` is the folder in it that holds all of its pages.
    """
    sites = _sites(files, pages)
    for name, meta in pages.items():
        here = posixpath.dirname(name)
        if isinstance(meta.get("cascade"), str) and meta["cascade"]:
            raise unreadable(folder / name, "its `cascade` is faulty, or the front matter around it is")
        for cascade in mappings_in(meta.get("cascade")):
            yield from _cascade(name, folder / name, cascade, here, is_site_wide=here == top)
        is_in_site = any(within(root, name) for root in sites)
        is_bundle = posixpath.basename(name).lower().startswith("index.") and here != top
        if is_bundle and (is_yes(meta.get("headless")) or (is_in_site and why_marked(meta))):
            yield _bundle(name)
    for root, documents in sites.items():
        for name, settings in documents:
            yield from _site_rules(name, files[name], settings, root)
        if not any(is_yes(settings.get("buildfuture")) for _, settings in documents):
            yield _future(root)


def _sites(files: Mapping[str, Path], pages: Mapping[str, object]) -> dict[str, list[tuple[str, dict[str, Any]]]]:
    """Return the settings of each site by its root, each with the name of its file."""
    sites: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for name, file in files.items():
        if not (found := _SETTINGS.fullmatch(name)):
            continue
        root, part = found["root"] or "", (found["part"] or "hugo").lower()
        # Many programs have a config.yaml, so one in an inner folder counts only beside Hugo's `content`.
        if root and (found["own"] or "").lower() == "config" and not any(within(f"{root}/content", p) for p in pages):
            continue
        documents = sites.setdefault(root, [])
        for document in read_settings(file):
            if part not in ("hugo", "config") and part not in mapping_in(document):
                document = {part: document}  # A file such as cascade.yaml holds the one setting of its name.
            documents.append((name, as_settings(file, document)))
    return sites


def _site_rules(name: str, file: Path, settings: dict[str, Any], root: str) -> Iterator[Rule]:
    """Yield the rules in one settings file of the site at `root`: its cascades, `ignoreFiles` and mounts."""
    for part in (settings, *map(mapping_in, mapping_in(settings.get("languages")).values())):
        for cascade in mappings_in(part.get("cascade")):
            yield from _cascade(name, file, cascade, root, is_site_wide=True)
    for pattern in texts_in(file, settings, "ignorefiles"):
        # Hugo matches a file's whole path, whose start is not the same on this machine as on its author's.
        start = r"^\^/.*?(?=/content/)"
        yield _matching(_compiled(file, re.sub(start, "", pattern)), root, f"the `ignoreFiles` of {name}")
    for mount in mappings_in(mapping_in(settings.get("module")).get("mounts")):
        refused = [glob[2:] for glob in texts_in(file, mount, "files") if glob.startswith("! ")]
        for glob in (*texts_in(file, mount, "excludefiles"), *refused):
            source = posixpath.join(str(mount.get("source", "")), glob.lstrip("/"))
            yield _matching(_glob(file, source), root, f"a mount in {name}")


def _cascade(name: str, file: Path, cascade: dict[str, Any], folder: str, *, is_site_wide: bool) -> Iterator[Rule]:
    """Yield the rule of a cascade over `folder`, if it makes pages private.

    A page may overrule a cascade over the whole site, which is how such a site publishes it. It cannot overrule a
    folder's.
    """
    if not why_marked(cascade):
        return
    target = mapping_in(cascade.get("target") or cascade.get("_target"))
    path, kind = str(target.get("path", "")), str(target.get("kind", "page"))
    glob = _glob(file, path) if path.strip("/*") else None
    is_default = is_site_wide and not glob

    def hides(name: str, meta: FrontMatter) -> bool:
        if not within(folder, name) or (glob and not any(map(glob.search, _spellings(name)))):
            return False
        if not re.search(r"page|\*", kind):
            return posixpath.basename(stem_of(name)).startswith("_index")
        return not is_default or bool(why_marked({**cascade, **meta}))

    yield Rule(hides, f"the `cascade` of {name} keeps it private", is_for_pages_only=is_default)


def _bundle(index: str) -> Rule:
    """Return the rule that hides all that is in the folder of a private `index.md`, since it belongs to that page."""
    folder = posixpath.dirname(index)
    return Rule(lambda name, meta: bool(within(folder, name)), f"it belongs to {index}, which is private")


def _future(root: str) -> Rule:
    """Return the rule that hides each page of the site at `root` whose `date` is yet to come.

    Only in a Hugo site is `date` a day of publication. Elsewhere it may be a day in the game's own future.
    """

    def hides(name: str, meta: FrontMatter) -> bool:
        return bool(within(root, name) and meta.keys().isdisjoint(PUBLISH_DATES) and is_future(meta.get("date")))

    return Rule(hides, "Hugo does not publish a page before its `date`", is_for_pages_only=True)


def _matching(pattern: re.Pattern[str], root: str, source: str) -> Rule:
    """Return the rule that hides each file whose path from `root`, or whose folder's, matches a pattern."""

    def hides(name: str, meta: FrontMatter) -> bool:
        path = within(root, name)
        if not path:
            return False
        folders = (f"/{path[: slash.start()]}" for slash in re.finditer("/", path))
        return any(map(pattern.search, (f"/{path}", *folders)))

    return Rule(hides, f"{source} keeps it private")


def _spellings(name: str) -> tuple[str, str]:
    """Return a page's path as its file spells it, and as Hugo does, with hyphens for spaces."""
    return f"/{name}", f"/{name.replace(' ', '-')}"


def _glob(file: Path, glob: str) -> re.Pattern[str]:
    """Return a pattern for the files at or under a path, which may start in any folder, as `content` may be."""
    parts = (_GLOB.get(sign) or re.escape(sign) for sign in re.sub(r"\*+", "*", glob))
    return _compiled(file, f"(?:^|(?<=/)|(?=/))(?:{''.join(parts).rstrip('/')})(?:[./]|$)")


def _compiled(file: Path, pattern: str) -> re.Pattern[str]:
    """Compile a pattern from a settings file. Raises BuildError if it is faulty."""
    try:
        return re.compile(pattern, re.IGNORECASE)
    except (re.error, RecursionError, OverflowError) as error:
        raise unreadable(file, f"one of its patterns is faulty ({error})") from error
