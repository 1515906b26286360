"""The address to put in a link or QR code, so that it opens on someone else's device."""

from ipaddress import IPv4Address, IPv4Network, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.utils.translation import gettext as _

from rosters.common.errors import UserError
from rosters.web.requests import WebRequest

# Bridges for containers and virtual machines, and tunnels: a phone on the field's Wi-Fi reaches none of them.
UNREACHABLE = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt")
UNREACHABLE_ON_A_MAC = ("bridge", "vmenet", "vnic")
UNREACHABLE_ON_WINDOWS = ("hyper-v", "vmware", "virtualbox", "vpn", "wireguard")
# A Mac on an iPhone's hotspot has one of these for itself alone.
FOR_ITSELF = IPv4Network("192.0.0.0/24")
CHOICE_FILE = "lan-address"


def lan_addresses() -> list[str]:
    """This machine's addresses on local networks, the chosen or likeliest first. Nothing is sent to find them."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(UNREACHABLE + UNREACHABLE_ON_A_MAC) or any(
            word in name for word in UNREACHABLE_ON_WINDOWS
        )
        for address in (IPv4Address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (address.is_loopback or address.is_link_local or address in FOR_ITSELF):
                found.append((is_virtual, not address.is_private, not str(address).startswith("192.168."), address))
    chosen = _chosen_address()
    return sorted((str(entry[-1]) for entry in sorted(found)), key=lambda address: address != chosen)


def choose_lan_address(address: str) -> None:
    """It counts whenever the computer has that address."""
    if address not in lan_addresses():
        raise UserError(_("This computer no longer has that address. Reload the page."))
    (settings.TEAMGEN_DATA_DIR / CHOICE_FILE).write_text(address, encoding="ascii")


def _chosen_address() -> str:
    file = settings.TEAMGEN_DATA_DIR / CHOICE_FILE
    return str(file.read_text(encoding="ascii")) if file.exists() else ""


def site_address(request: WebRequest) -> str:
    """Scheme, host and port, with no final slash."""
    if settings.TEAMGEN_URL:
        return str(settings.TEAMGEN_URL)
    own = f"{request.scheme}://{request.get_host()}"
    addresses = lan_addresses() if settings.TEAMGEN_LAN else []
    if addresses and (is_loopback(own) or addresses[0] == _chosen_address()):
        return f"http://{addresses[0]}:{request.get_port()}"
    return own


def link_to(request: WebRequest, path: str) -> str:
    return site_address(request) + path


def is_loopback(address: str) -> bool:
    """Whether the address opens only on the machine that serves it."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def opens_from_anywhere(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".local", ".lan", ".home.arpa"))
