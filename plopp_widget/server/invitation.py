"""How guests find a room: this computer's addresses, the link, and its QR code."""

import socket
from ipaddress import ip_address

import psutil
import segno

from ..rooms.protocol import Invitation
from .web import LOOPBACK

ALL_NETWORKS = "0.0.0.0"
# Parts of the names of interfaces that lead to containers, virtual machines or a VPN.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware"),
    *("tun", "tap", "wg", "ppp", "vpn", "tailscale", "zerotier"),
)


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses in other networks than loopback, the likeliest first."""
    status, ranked = psutil.net_if_stats(), []
    for interface, addresses in psutil.net_if_addrs().items():
        is_virtual = any(part in interface.lower() for part in _VIRTUAL)
        for each in addresses:
            if each.family == socket.AF_INET and interface in status and status[interface].isup:
                ip = ip_address(each.address)
                if not ip.is_loopback:
                    ranked.append(((ip.is_link_local, is_virtual, not ip.is_private), each.address))
    return [address for _, address in sorted(ranked, key=lambda pair: pair[0])]


def invitation(address: str, port: int, key: str) -> Invitation:
    """The invitation to a room that listens on this IPv4 address and port."""
    addresses = network_addresses() if address == ALL_NETWORKS else [address]
    url, *others = (f"http://{each}:{port}/{key}/" for each in addresses or [LOOPBACK])
    is_alone = ip_address(address).is_loopback
    return {
        "url": url,
        "qrCode": segno.make_qr(url).png_data_uri(scale=8),
        "otherUrls": others,
        "reach": "computer" if is_alone else "network" if addresses else "offline",
    }
