import io
import socket
from pathlib import Path

import pytest
import segno

from site_build.command.serve import invite, project_and_address
from site_build.faults import BuildError
from site_build.project.stamps import stamp
from site_build.serving import network, server
from site_build.with_mkdocs.projects import sources_of
from site_build.writing.output import mark_as_ours
from tests.projects import project


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(server, "USUAL_PORT", port := busy.getsockname()[1])
        with server.listen("127.0.0.1", None, None) as listening:
            assert listening.server_address[1] > port
        with pytest.raises(BuildError, match=f"Port {port} is in use"):
            server.listen("127.0.0.1", port, None)


def test_only_host_leaves_loopback_and_it_may_come_before_the_folder(tmp_path):
    assert project_and_address(tmp_path, None) == (tmp_path, "127.0.0.1")
    assert project_and_address(Path(), str(tmp_path)) == (tmp_path, "0.0.0.0")
    for typed in ("my-laptop", ""):
        with pytest.raises(BuildError, match="--host takes an IP address"):
            project_and_address(tmp_path, typed)
    with pytest.raises(BuildError, match="There is no"):
        project_and_address(tmp_path / "nowhere", None)


def test_the_wifi_comes_before_containers_and_vpns():
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "10.0.0.7"}
    assert network.likeliest_first(adapters.items()) == ["10.0.0.7", "169.254.3.4", "172.17.0.1"]


def test_phones_are_given_the_address_on_the_network(monkeypatch, capsys):
    monkeypatch.setattr(network, "own_addresses", lambda: ["192.168.1.5"])
    invite("0.0.0.0", 8001, is_shared=True)
    segno.make_qr("http://192.168.1.5:8001/").terminal(code := io.StringIO(), compact=True)
    assert capsys.readouterr().out.startswith(code.getvalue())
    monkeypatch.setattr(network, "own_addresses", list)
    invite("0.0.0.0", 8001, is_shared=True)
    assert "on no network" in capsys.readouterr().out


def test_sources_include_python_outside_the_project_but_no_output(tmp_path):
    root = project(tmp_path / "project", {"index.md": "# Keep", ".index.md.swp": ""}, book={"module": "../rules.py"})
    (tmp_path / "rules.py").touch()
    (root / "docs/loop").symlink_to(root / "docs")
    (root / "docs/site").mkdir()
    (root / "docs/site/index.html").touch()
    mark_as_ours(root / "docs/site")
    watched = {Path(path) for path in stamp(sources_of(root))}
    assert Path(server.__file__) in watched
    assert {path.name for path in watched if path.is_relative_to(tmp_path)} == {
        "index.md",
        "mkdocs.yml",
        "keep.py",
        "rules.py",
    }
