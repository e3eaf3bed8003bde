"""This module finds every fault that a build would, without writing a site."""

from pathlib import Path

from site_build.faults import Fault
from site_build.model import Site
from site_build.pipeline import read_site
from site_build.project.settings import BUNDLED, Settings, config_of
from site_build.runtime.packs import ship_python
from site_build.with_mkdocs.projects import settings_of


def faults_of(source: Path, title: str = "", dice: str = "", *, lang: str = "", drafts: bool = False) -> list[Fault]:
    """Return a project's or a plain book's faults. Raises BuildError at one past which nothing can be read."""
    settings = settings_of(source, title, dice, lang=lang, drafts=drafts)
    file = config_of(source)
    site = _with_its_other_files(settings, file) if file else read_site(settings)
    if any(isinstance(module, Path) for book in settings.books for module in book.modules):
        ship_python(site)  # This is what finds an import that the browser lacks.
    # Our own books' faults are not an author's to mend.
    ours = [book.folder for book in settings.books if book.folder.is_relative_to(BUNDLED / "docs")]
    is_ours = source.resolve().is_relative_to(BUNDLED / "docs") or (file and file.resolve().parent == BUNDLED)
    return sorted({each for each in site.faults if is_ours or not any(map(Path(each.file).is_relative_to, ours))})


def _with_its_other_files(settings: Settings, file: Path) -> Site:
    """Read a project's books together with its other files, since a book's links may lead to those."""
    from mkdocs.structure.files import get_files

    from site_build.with_mkdocs.building import configured
    from site_build.with_mkdocs.outside import read_project

    config = configured(file)
    return read_project(settings, get_files(config), config)[0]
