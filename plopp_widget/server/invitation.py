"""A room's invitation: this computer's addresses, the link with its QR code, and their display."""

import socket
import sys
from html import escape
from io import StringIO
from ipaddress import ip_address

import psutil
import segno

from ..locales import say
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


def announce(invited: Invitation, host_url: str, remarks: list[str]) -> None:
    """Show the links and the QR code, in a notebook or else as text, and say who can join."""
    remarks = [say(f"room_page.reach_{invited['reach']}"), *remarks]
    if invited["reach"] == "network":
        remarks.append(say("room_page.isolated"))
    if others := tuple(invited["otherUrls"]):
        remarks.append(say("room_page.otherUrls", urls=others))
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        from IPython.display import HTML, display

        display(HTML(_as_html(invited, host_url, remarks)))  # type: ignore[no-untyped-call]
    else:
        print(say("room.join_at", url=invited["url"]), *_qr_code_lines(invited["url"]), sep="\n")
        print(say("room.host_at", url=host_url), *remarks, sep="\n")


def _as_html(invited: Invitation, host_url: str, remarks: list[str]) -> str:
    """The host's link is not spelt out, because a notebook is often shown on a projector."""

    def link(url: str, text: str) -> str:
        return f'<a href="{escape(url)}" target="_blank" rel="noreferrer">{escape(text)}</a>'

    paragraphs = [
        f"<big>{link(invited['url'], say('room.join_at', url=invited['url']))}</big>",
        f"<b>{link(host_url, say('room.host_link'))}</b>",
        *map(escape, remarks),
    ]
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">'
        f'<img src="{invited["qrCode"]}" alt="{escape(say("room_page.qrCode"))}">'
        f'<div style="flex:1 20em"><p>{"</p><p>".join(paragraphs)}</p></div></div>'
    )


def _qr_code_lines(url: str) -> list[str]:
    """The code in block characters, unless the output cannot hold those."""
    if not (getattr(sys.stdout, "encoding", None) or "utf").lower().startswith("utf"):
        return []
    segno.make_qr(url).terminal(code := StringIO(), compact=True, border=2)
    lines = code.getvalue().splitlines()
    if sys.stdout.isatty() and sys.platform != "win32":  # white on black, in any colour scheme
        return [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    return lines
