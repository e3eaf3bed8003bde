"""This module finds this machine's addresses on the table's network. It reads its adapters, and sends nothing."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("br-", "bridge", "docker", "hyper-v", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "virtual", "vm")


def own_addresses() -> list[str]:
    """Return the addresses at which a phone might reach this machine, with the likeliest first."""
    adapters = ifaddr.get_adapters()
    return likeliest_first((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))


def likeliest_first(adapters: Iterable[tuple[str, str]]) -> list[str]:
    """Sort pairs of an adapter's name and IPv4 address into addresses, with home networks before VPNs and the like."""
    ranked = [
        (name.lower().startswith(_VIRTUAL), ip.is_link_local, not ip.is_private, ip.packed[0] != 192, address)
        for name, address in adapters
        if not (ip := IPv4Address(address)).is_loopback
    ]
    return [address for *_, address in sorted(ranked)]
