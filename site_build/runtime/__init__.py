"""This package prepares the Python that runs in the browser: Pyodide, a trimmed standard library, and our bytecode.

release           fetches and checks the pinned Pyodide
download          gets it over HTTP
glue              adapts its JavaScript
compiler          scans and compiles sources with the runtime's own version of Python
import_graph      follows the imports of our modules and the books'
packs             decides which of those travel together
standard_modules  follows imports to decide which standard modules travel with which pack
bundling          writes the files that the worker (browser/workers/python) loads
"""

from site_build.runtime.bundling import Pack, Runtime, bundle

__all__ = ["Pack", "Runtime", "bundle"]
