import pytest

from site_build.pages.html.hiding import Hiding

SHEET = """
/* .remark { display: none } */
.gm, #plot, aside, p.only, .box .inner, [data-gm], .tip:not(.open) { color: red; DISPLAY : none }
.page:after, .slot:empty { display: none }
@media print { .menu { display: none } }
.faint { opacity: 0.5; font-size: 0.8em }
"""


@pytest.mark.parametrize(
    ("tag", "attributes", "is_hidden"),
    [
        ("p", {"hidden": ""}, True),
        ("p", {"class": "wide Secret"}, True),
        ("p", {"style": "color:red;display : NONE !important"}, True),
        ("p", {"style": "visibility:hidden"}, True),
        ("p", {"style": "opacity:0"}, True),
        ("template", {}, True),
        ("div", {"class": "a gm"}, True),
        ("div", {"id": "plot"}, True),
        ("aside", {}, True),
        ("p", {"class": "only"}, True),
        ("p", {"class": "inner"}, True),
        ("p", {"data-gm": ""}, True),
        ("p", {"class": "tip"}, True),
        ("div", {"class": "only"}, False),
        ("p", {"class": "secretary remark box page slot menu faint"}, False),
        ("p", {"style": "--display:none;display:block", "aria-hidden": "true"}, False),
    ],
)
def test_what_hides_an_element(tag, attributes, is_hidden):
    assert Hiding([SHEET]).hides(tag, attributes) is is_hidden
