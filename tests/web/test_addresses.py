"""The adapters are made up, and nothing here listens or connects."""

import ifaddr
import pytest

from tracker.web.addresses import places_for

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "utun3": "10.8.0.2",
    "vEthernet (WSL)": "192.168.80.1",
    "eth1": "169.254.3.4",
    "eth0": "203.0.113.9",
    "wlan0": "10.0.0.7",
    "en5": ("fe80::1", 0, 0),
}


@pytest.fixture
def adapters(monkeypatch):
    found = dict(LAPTOP)
    monkeypatch.delenv("TRACKER_HOST")
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()],
    )
    return found


def test_the_default_is_one_private_address_and_loopback_with_vpns_and_containers_last(adapters):
    places = places_for(None)
    assert [place.shown.adapter for place in places] == ["wlan0", "vEthernet (WSL)", "utun3", "docker0"]
    assert places[0].listen_on == ("10.0.0.7", "127.0.0.1")
    assert places[0].names == {"10.0.0.7", "127.0.0.1", "localhost"}
    assert places[0].url(8765, "abc") == "http://10.0.0.7:8765/abc/"


def test_a_macs_bridge_to_its_virtual_machines_comes_last(adapters):
    adapters.clear()
    adapters.update(bridge100="192.168.64.1", en0="172.20.10.2")
    assert [place.shown.adapter for place in places_for(None)] == ["en0", "bridge100"]


def test_with_no_private_network_it_is_loopback_alone(adapters):
    for name in ("docker0", "utun3", "vEthernet (WSL)", "wlan0"):
        del adapters[name]
    (place,) = places_for(None)
    assert place.listen_on == ("127.0.0.1",) and place.lacks_network


def test_a_given_host_comes_before_the_variable_and_is_used_alone(adapters, monkeypatch):
    monkeypatch.setenv("TRACKER_HOST", "127.0.0.1")
    assert [place.listen_on for place in places_for(None)] == [("127.0.0.1",)]
    assert [place.listen_on for place in places_for("10.8.0.2")] == [("10.8.0.2",)]
    assert places_for("[::1]")[0].url(1, "abc") == "http://[::1]:1/abc/"


def test_every_address_is_used_only_when_asked_for_and_is_never_shown(adapters):
    assert all("0.0.0.0" not in place.listen_on for place in places_for(None))
    place = places_for("0.0.0.0")[0]
    assert place.listen_on == ("0.0.0.0",) and place.shown.host == "10.0.0.7" and "10.8.0.2" in place.names
