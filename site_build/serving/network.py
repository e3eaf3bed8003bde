"""This machine's addresses on the table's network. They are read from its adapters: nothing is sent."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "virtual", "vm")


def own_addresses() -> list[str]:
    adapters = ifaddr.get_adapters()
    return likeliest_first((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Of (adapter's name, IPv4 address), those that a phone might reach: home networks before containers and VPNs."""
    ranked = [
        (name.lower().startswith(_VIRTUAL), ip.is_link_local, not ip.is_private, ip.packed[0] != 192, address)
        for name, address in adapters
        if not (ip := IPv4Address(address)).is_loopback
    ]
    return [address for *_, address in sorted(ranked)]
