"""This computer's addresses on its networks."""

import ipaddress
import re
from typing import NamedTuple

import ifaddr

VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vbox|vmnet|vmware|virtual|hyper-v|wsl|vpn|tun|tap|tailscale|wg|zt", re.I
)


class Network(NamedTuple):
    address: str
    adapter: str


def networks() -> list[Network]:
    """Only IPv4 addresses, since people may have to type one. The likeliest to be the classroom's comes first."""
    found = [
        Network(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ipaddress.ip_address(ip.ip).is_loopback
    ]
    # Windows gives a link-local address to each adapter that is not connected.
    connected = [network for network in found if not ipaddress.ip_address(network.address).is_link_local]
    return sorted(connected, key=lambda network: bool(VIRTUAL.search(network.adapter)))


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return name.lower() == "localhost"
