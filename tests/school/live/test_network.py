"""Which address pupils are given, and how many sockets the server takes, with each system's ways injected."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from tornado.netutil import bind_sockets

from dojin_learn._school import network
from dojin_learn._school.live import serving

LINUX = "Iface\tDestination\tGateway\nwlp2s0\t00000000\t0101A8C0\t0003\nenp3s0\t0000000A\t00000000\t0001\n"
MACOS = "   route to: default\n    gateway: 192.168.1.1\n  interface: wlp2s0\n"
WINDOWS = (
    "Netzwerkziel  Netzwerkmaske  Gateway  Schnittstelle Metrik\r\n"
    "          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35\r\n"
    "          0.0.0.0          0.0.0.0   Auf Verbindung        10.8.0.2      1\r\n"
    "         10.0.0.0    255.255.255.0   Auf Verbindung        10.0.0.5    281\r\n"
)


@pytest.mark.parametrize(("platform", "table"), [("linux", LINUX), ("darwin", MACOS), ("win32", WINDOWS)])
def test_the_adapter_of_the_default_route_comes_first_and_a_vpn_last(monkeypatch, platform, table):
    adapters = {
        "enp3s0": "10.0.0.5",
        "OpenVPN Wintun": "10.8.0.2",
        "Unknown adapter": "100.101.2.3",
        "wlp2s0": "192.168.1.20",
        "Ethernet 2": "192.168.56.1",
    }
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        network.psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True))
    )
    monkeypatch.setattr(network, "_routing_table", lambda: table)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))
    ordered = [str(ip) for ip in network.network_addresses()]
    assert ordered == ["192.168.1.20", "10.0.0.5", "10.8.0.2", "100.101.2.3", "192.168.56.1"]


def test_on_windows_the_server_stays_within_what_select_takes(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        assert 400 < serving.most_connections() < 512


def test_a_connection_past_the_most_is_turned_away_and_none_is_left_idle():
    async def visit():
        [listening] = bind_sockets(0, "127.0.0.1")
        (server := serving.Server(serving.application([]), 2)).add_sockets([listening])
        first, second, third = [await asyncio.open_connection(*listening.getsockname()) for _ in range(3)]
        assert await third[0].read() == b""
        first[1].write(b"GET /assets/styles.css HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert b"Connection: close" in await first[0].readuntil(b"\r\n\r\n")
        server.stop()
        for _, writer in first, second, third:
            writer.close()
        await server.close_all_connections()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one
        thread.submit(asyncio.run, asyncio.wait_for(visit(), 30)).result()
