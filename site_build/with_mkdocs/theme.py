"""This module fits our templates into Material's. They extend its blocks, so that no finished page is ever edited."""

import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from jinja2 import BytecodeCache, ChoiceLoader, Environment, FileSystemLoader, PrefixLoader
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.utils import get_theme_dir

from site_build.runtime import cache as disk
from site_build.writing import shell
from site_build.writing.app_manifest import FAVICON

Translator = Callable[[str], str]
"""A translator is given the key of one of the theme's labels, and returns its words."""


def has_other_plugins(config: MkDocsConfig) -> bool:
    """Return whether a plugin or hook besides ours may have a hand in the pages."""
    return list(config.plugins) != ["tableside"]


def adapt(config: MkDocsConfig) -> None:
    """Put our templates before Material's, and give the theme our settings and icon."""
    theme = config.theme
    if theme.name != "material":
        raise PluginError("Tableside needs `theme: {name: material}` in mkdocs.yml")
    theme.dirs.insert(1 if theme.custom_dir else 0, str(shell.TEMPLATES))
    shell.adapt_theme(theme)
    own_folders, favicon = filter(None, (config.docs_dir, theme.custom_dir)), theme["favicon"]
    if favicon == "assets/images/favicon.png" and not any(Path(each, favicon).exists() for each in own_folders):
        theme["favicon"] = FAVICON


def extend(env: Environment, config: MkDocsConfig) -> None:
    """Give Jinja what our templates need. Our base.html hides the theme's, so that is also named material/base.html."""
    theirs = PrefixLoader({"material": FileSystemLoader(get_theme_dir("material"))})
    env.loader = ChoiceLoader([*filter(None, [env.loader]), theirs])
    env.add_extension(_Unindented)
    env.globals["tableside_translator"] = _translators(env, config)
    if not has_other_plugins(config):  # Another plugin may change how a template is compiled.
        env.bytecode_cache = _CompiledTemplates()


class _Unindented(Extension):
    """This drops the indentation that is most of the theme's templates. A site's own may hold <pre>, and are spared."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        is_known = filename and filename.startswith((str(shell.TEMPLATES), get_theme_dir("material")))
        return "\n".join(map(str.lstrip, source.split("\n"))) if is_known else source


class _CompiledTemplates(BytecodeCache):
    """Jinja keeps its compiled templates here, in the cache on disk that builds share."""

    def __init__(self) -> None:
        self._recipe = disk.digest(version("jinja2"), sys.version, Path(__file__).read_bytes())

    def _key(self, bucket: Bucket) -> str:
        return f"templates/{disk.digest(bucket.key, bucket.checksum, self._recipe)}"

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(disk.read(self._key(bucket)) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        disk.write(self._key(bucket), bucket.bytecode_to_string())


def _translators(env: Environment, config: MkDocsConfig) -> Callable[[str, str], Translator]:
    """Return the function by which partials/language.html gets a translator for a page."""

    @cache
    def translator(labels_language: str, page_language: str) -> Translator:
        files = [env.get_template(f"partials/languages/{each}.html") for each in (labels_language, "en")]
        own, english = (vars(file.make_module({"config": config}))["t"] for file in files)

        @cache  # The theme lists all of a language's labels to find each one.
        def translate(key: str) -> str:
            if key == "language" and page_language:
                return page_language
            return str(own(key) or english(key) or key)

        return translate

    return translator


def logo_of(config: MkDocsConfig) -> Path | None:
    """Return the file of the site's own logo, which is its picture or the icon of Material's that it names."""
    if picture := config.theme.get("logo"):
        return Path(config.site_dir, picture.lstrip("/"))
    name = (config.theme.get("icon") or {}).get("logo")
    icons = (Path(folder, ".icons", f"{name}.svg") for folder in config.theme.dirs)
    return next(filter(Path.is_file, icons), None) if name else None


def labels_for(lang: str, config: MkDocsConfig) -> str:
    """Return the nearest language into which the theme is translated, or "" if there is none."""
    tags = (lang, lang.rpartition("-")[0], lang.partition("-")[0].replace("no", "nb"))
    folders = [Path(folder, "partials", "languages") for folder in config.theme.dirs]
    return next((tag for tag in tags if any((folder / f"{tag}.html").is_file() for folder in folders)), "")
