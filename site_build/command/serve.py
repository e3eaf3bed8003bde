"""This module holds `tableside serve`: its options, and the address and QR code that it prints."""

import argparse
import signal
import sys
import threading
from contextlib import closing, suppress
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from site_build.command.build import add_project, reading
from site_build.faults import BuildError

if TYPE_CHECKING:
    from argparse import _SubParsersAction

_LOOPBACK, _EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"


def add_to(commands: "_SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "serve",
        help="build the site and serve it",
        description="Serve the site on this machine. It is rebuilt, and open pages reload, whenever a file is saved.",
    )
    add_project(parser)
    parser.add_argument("--port", type=_port, help="the port to use (default: the first free one from 8000)")
    parser.add_argument(
        "--host",
        nargs="?",
        const=_EVERY_ADDRESS,
        metavar="ADDRESS",
        help="open the site to everyone on your network, or at one address of this machine, and print a QR code",
    )
    parser.set_defaults(run=_run)


def _port(typed: str) -> int:
    if not (typed.isdecimal() and int(typed) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {typed}")
    return int(typed)


def _run(options: argparse.Namespace) -> int:
    from site_build.serving.preview import Preview
    from site_build.serving.server import listen

    project, address = project_and_address(options.project, options.host)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="tableside-", ignore_cleanup_errors=True) as scratch,
        closing(Preview(project.absolute(), Path(scratch), **reading(options))) as preview,
        listen(address, options.port, preview) as server,
    ):
        preview.fresh()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        invite(address, server.server_address[1], is_shared=options.host is not None)
        preview.watch()
    return 0


def project_and_address(project: Path, host: str | None) -> tuple[Path, str]:
    """Return the project to serve and the address to listen at. Raises BuildError."""
    address = _LOOPBACK if host in (None, "localhost") else str(host)
    try:
        ip_address(address)
    except ValueError:
        # In `serve --host DIR`, argparse gives the folder to --host.
        if not (address and Path(address).exists()):
            raise BuildError(f"--host takes an IP address of this machine, or nothing. {address} is not one") from None
        project, address = Path(address), _EVERY_ADDRESS
    if not project.exists():
        raise BuildError(f"There is no {project}")
    return project, address


def invite(address: str, port: int, *, is_shared: bool) -> None:
    """Print where the site is: for this machine, and for phones if it is shared."""

    def url(address: str) -> str:
        return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"

    is_everywhere = ip_address(address).is_unspecified
    if is_shared:
        import segno

        from site_build.serving.network import own_addresses

        if urls := [url(each) for each in (own_addresses() if is_everywhere else [address])]:
            segno.make_qr(urls[0]).terminal(sys.stdout, compact=True)
            print(f"Players on this network can scan the code, or open {' or '.join(urls)}")
        else:
            print("This machine is on no network, so no phone can reach it. Join the table's Wi-Fi, and start again.")
    print(f"Serving at {url(_LOOPBACK if is_everywhere else address)} (Ctrl+C stops it)", flush=True)
