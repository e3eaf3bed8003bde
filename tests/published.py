"""What a built site or its zip gives away, with compressed files and the zip's scripts unpacked."""

import base64
import gzip
import re
import zipfile


def _unpacked(saved):
    if delivered := re.fullmatch(rb'tablesideDeliver\("[^"]*","([^"]*)"\)', saved):
        saved = base64.b64decode(delivered[1])
    return gzip.decompress(saved) if saved[:2] == b"\x1f\x8b" else saved


def files_of(site):
    """Each file's name and content, by its name. Pyodide's own are left out, since no page has a part in them."""
    if site.is_file():
        with zipfile.ZipFile(site) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    else:
        files = {file.relative_to(site).as_posix(): file.read_bytes() for file in site.rglob("*") if file.is_file()}
    return {name: name.encode() + b" " + _unpacked(saved) for name, saved in files.items() if ".wasm" not in name}


def marked_words(site, mark):
    """The words that start with this mark, anywhere in the site, in lower case."""
    pattern = re.compile(rb"%b[a-z0-9]+" % mark.encode())
    return {word.decode() for content in files_of(site).values() for word in pattern.findall(content.lower())}
