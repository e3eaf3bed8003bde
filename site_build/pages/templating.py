"""This module renders our own Jinja templates. Unlike the theme's, they escape every value."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from site_build.browser.icons import icon
from site_build.pages.forms import draw_fields, draw_switch

_environment = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(icon=icon, draw_fields=draw_fields, draw_switch=draw_switch)


def render(template: str, /, **values: object) -> str:
    return _environment.get_template(template).render(values)
