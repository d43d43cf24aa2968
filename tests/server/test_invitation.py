"""The address in the guests' link. The interfaces are made up, and nothing listens."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from plopp_widget.locales import say
from plopp_widget.server.invitation import ALL_NETWORKS, invitation


@pytest.fixture
def interfaces(monkeypatch):
    def set_interfaces(addresses, down=()):
        listed = {
            name: [
                SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
                SimpleNamespace(family=socket.AF_INET, address=address),
            ]
            for name, address in {"lo": "127.0.0.1", **addresses}.items()
        }
        status = {name: SimpleNamespace(isup=name not in down) for name in listed}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: status)

    return set_interfaces


def test_the_link_uses_a_real_network_and_the_others_are_listed(interfaces):
    addresses = {"eth1": "169.254.3.4", "docker0": "172.17.0.1", "vEthernet (WSL)": "172.20.0.1"}
    interfaces({**addresses, "eth0": "10.0.0.9", "Wi-Fi": "192.168.1.5"}, down=["eth0"])
    found = invitation(ALL_NETWORKS, 8700, "key")
    assert (found["url"], found["reach"]) == ("http://192.168.1.5:8700/key/", "network")
    others = "172.17.0.1", "172.20.0.1", "169.254.3.4"
    assert found["otherUrls"] == [f"http://{address}:8700/key/" for address in others]
    assert "listens on the local network" in say(f"room_page.reach_{found['reach']}")


@pytest.mark.parametrize(
    ("address", "shown", "reach"),
    [
        (ALL_NETWORKS, "127.0.0.1", "offline"),
        ("127.0.0.1", "127.0.0.1", "computer"),
        ("10.0.0.9", "10.0.0.9", "network"),
    ],
)
def test_it_says_who_can_reach_the_room(interfaces, address, shown, reach):
    interfaces({})
    found = invitation(address, 8700, "key")
    assert (found["url"], found["reach"]) == (f"http://{shown}:8700/key/", reach)
