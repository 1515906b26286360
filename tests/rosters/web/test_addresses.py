from types import SimpleNamespace

import pytest

from rosters.web import addresses
from tests.tryouts.pitch import Pitch


@pytest.fixture
def laptop(monkeypatch, settings, tmp_path):
    settings.TEAMGEN_DATA_DIR = tmp_path
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "bridge100": "192.168.64.1",
        "en0": "192.0.0.2",
        "wlan0": "10.0.0.7",
        "v6": ("::1", 0, 0),
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


def test_the_wifi_address_comes_before_bridges_and_a_hotspots_inner_address_is_left_out(laptop):
    assert addresses.lan_addresses() == ["10.0.0.7", "192.168.64.1", "172.17.0.1"]


def test_links_made_on_the_laptop_carry_its_network_address(laptop, rf, settings):
    request = rf.get("/", headers={"Host": "localhost:8000"}, SERVER_PORT="8000")
    assert addresses.link_to(request, "/e/x/") == "http://localhost:8000/e/x/"
    settings.TEAMGEN_LAN = True
    assert addresses.link_to(request, "/e/x/") == "http://10.0.0.7:8000/e/x/"
    settings.TEAMGEN_URL = "https://teams.example.org"
    assert addresses.link_to(request, "/e/x/") == "https://teams.example.org/e/x/"


def test_the_coordinator_chooses_the_address_that_slips_carry(laptop, owner, roster, settings):
    settings.TEAMGEN_LAN = True
    pitch = Pitch(roster)
    assert "Use 172.17.0.1" in owner.get(pitch.url("phone_test"), headers={"Host": "localhost"}).text
    owner.post(pitch.url("phone_test"), {"address": "172.17.0.1"})
    owner.post(pitch.url("phone_test"), {"address": "203.0.113.9"})
    assert f"http://172.17.0.1:80{pitch.link}" in owner.get(pitch.url("slips"), headers={"Host": "localhost"}).text


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:8000", "192.168.1.4", "laptop", "laptop.local", "[::1]"])
def test_a_laptops_addresses_do_not_open_from_home(host):
    assert not addresses.opens_from_anywhere(f"http://{host}")
    assert addresses.opens_from_anywhere("https://teams.example.org")
