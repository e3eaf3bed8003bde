"""This module takes a Markdown file as it is. To convert it would undo the marks that keep parts of it private."""

from site_build.converting.document import Document, decoded


def read(document: Document) -> None:
    document.markdown = decoded(document)
    document.source.append(("line 1", document.markdown))
    doubt = "Only this file was copied. Copy any pictures and pages that it links to, and check those links"
    if any(sign in document.markdown for sign in ("](", "[[", "]:", "src=", "href=")):
        document.doubts.append(("all through", doubt))
