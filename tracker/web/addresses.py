"""This computer's addresses, found with no packet sent, and which of them to listen on."""

import os
import re
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")))
"""The likeliest first. The last is what mesh VPNs and some phones' hotspots use."""
_VIRTUAL = re.compile(
    r"^(bridge1[0-9][0-9]|u?tun|tap|wg|ppp|zt|br-|veth|virbr|lx[cd]|cni|ipsec)"
    r"|docker|podman|vpn|wireguard|tailscale|zerotier|nordlynx|virtual|vmnet|vmware|vbox|hyper-v|wsl",
    re.IGNORECASE,
)


class Address(NamedTuple):
    """One of this computer's addresses, and the network adapter that has it."""

    host: str
    adapter: str = ""


def private_addresses() -> list[Address]:
    """This computer's addresses on private networks, with the one that a phone most likely reaches first.

    VPNs, containers and virtual machines come last.
    """
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
        for found in adapter.ips:
            if not isinstance(found.ip, str):  # An IPv6 address is a tuple.
                continue
            for rank, network in enumerate(_HOME_NETWORKS):
                if ip_address(found.ip) in network:
                    ranked.append((is_virtual, rank, Address(found.ip, adapter.nice_name)))
    return [address for _, _, address in sorted(ranked)]


class Endpoint(NamedTuple):
    """One way to serve."""

    shown: Address
    """What the QR code names."""
    listen_on: tuple[str, ...]
    names: frozenset[str]
    """What a request may call this computer."""
    lacks_network: bool = False

    @property
    def is_local(self) -> bool:
        """Whether only this computer can reach it."""
        return self.shown.host in ("localhost", "::1") or self.shown.host.startswith("127.")

    def url(self, port: int, token: str) -> str:
        """The address that the players open."""
        return f"http://{_in_url(self.shown.host)}:{port}/{token}/"


def places_for(host: str | None) -> list[Endpoint]:
    """The ways to serve on `host`, or with none given, on `$TRACKER_HOST` or this computer's own network."""
    host = (host or os.environ.get("TRACKER_HOST", "")).strip().strip("[]").lower()
    if host and host != EVERY_ADDRESS:
        return [_endpoint(Address(host), (host,))]
    addresses = private_addresses()
    if not addresses:
        return [_endpoint(Address(LOOPBACK), (host or LOOPBACK,))._replace(lacks_network=True)]
    if host == EVERY_ADDRESS:
        names = frozenset([LOOPBACK, "localhost", *(address.host for address in addresses)])
        return [Endpoint(address, (host,), names) for address in addresses]
    return [_endpoint(address, (address.host, LOOPBACK)) for address in addresses]


def _endpoint(shown: Address, listen_on: tuple[str, ...]) -> Endpoint:
    names = {_in_url(host) for host in (shown.host, *listen_on)}
    if names & {LOOPBACK, "localhost"}:
        names |= {LOOPBACK, "localhost"}
    return Endpoint(shown, listen_on, frozenset(names))


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
