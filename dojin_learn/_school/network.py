"""This computer's addresses, and what to tell the class about them."""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path

import psutil

from .._base.errors import DojinError
from .._base.text import brief, t

_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|zt|br-|veth[0-9a-f]|virbr)|vpn|tailscale|zerotier|wireguard|warp|docker|vbox|virtualbox"
    r"|vmnet|wsl|default switch",
    re.IGNORECASE,
)
# Tailscale's, and VirtualBox's, which Windows calls only "Ethernet 2".
_VIRTUAL_NETWORKS = IPv4Network("100.64.0.0/10"), IPv4Network("192.168.56.0/24")
_DEFAULT_ROUTE = {
    "linux": r"(?m)^(\S+)\s+00000000\s",
    "win32": r"(?m)^\s*0\.0\.0\.0\s+0\.0\.0\.0\s.*\s([\d.]+)\s+\d+\s*$",  # only the headings are translated
    "darwin": r"interface: (\S+)",
}


def checked_ip(text: str) -> IPv4Address:
    try:
        return IPv4Address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        raise DojinError(t("site.bad_ip", given=brief(text))) from None


def addresses_for_pupils(ip: IPv4Address) -> list[IPv4Address]:
    """Where other devices reach a server that listens on `ip`."""
    return network_addresses() if ip.is_unspecified else [] if ip.is_loopback else [ip]


def network_addresses() -> list[IPv4Address]:
    """This machine's addresses, likeliest first. They are read from its own tables, so nothing is sent."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    adapters = {
        IPv4Address(address.address): name
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in working and address.family == socket.AF_INET
    }
    routed = _default_routes()

    def unlikeliness(ip: IPv4Address) -> tuple[bool, bool, bool, IPv4Address]:
        # A VPN often has the default route, yet no pupil is on it. 169.254.x means that no router answered.
        is_virtual = bool(_VIRTUAL.search(adapters[ip])) or any(ip in each for each in _VIRTUAL_NETWORKS)
        return is_virtual, ip.is_link_local, routed.isdisjoint((adapters[ip], str(ip))), ip

    return sorted((ip for ip in adapters if not ip.is_loopback), key=unlikeliness)


def _default_routes() -> set[str]:
    """The adapters that lead to a router: by name, or on Windows by address."""
    with suppress(OSError, subprocess.SubprocessError):
        return set(re.findall(_DEFAULT_ROUTE.get(sys.platform, _DEFAULT_ROUTE["darwin"]), _routing_table()))
    return set()


def _routing_table() -> str:
    if sys.platform == "linux":
        return Path("/proc/net/route").read_text(errors="replace")
    windows = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "route.exe")
    command = (
        [str(windows), "print", "-4"] if sys.platform == "win32" else ["/sbin/route", "-n", "get", "default"]
    )
    return subprocess.run(command, capture_output=True, timeout=3, check=False).stdout.decode(
        errors="replace"
    )


def invitation(ip: IPv4Address, port: int) -> str:
    for_pupils = addresses_for_pupils(ip)
    lines = [t("site.for_pupils", count=len(for_pupils))] if for_pupils else []
    lines += [f"    http://{address}:{port}/" for address in for_pupils]
    if ip.is_unspecified or ip.is_loopback:
        lines += [t("site.for_you"), f"    http://{ip if ip.is_loopback else '127.0.0.1'}:{port}/"]
    if ip.is_unspecified and not for_pupils:
        lines.append(t("site.no_network"))
    return "\n".join([*lines, t("site.stop")])
