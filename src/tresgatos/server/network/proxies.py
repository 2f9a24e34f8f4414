"""Which reverse proxies are believed about a client's address."""

from __future__ import annotations

from ipaddress import IPv4Network, IPv6Network, ip_network

from tresgatos.errors import quoted
from tresgatos.room.errors import ServerError

# A server that listens on :: sees each IPv4 peer as an address in this block.
_MAPPED = IPv6Network("::ffff:0:0/96")


def trusted_proxies(value: str, host: str) -> list[str]:
    """What uvicorn must trust for ``--trust-proxy`` *value* to hold on a server at *host*.

    uvicorn itself takes any text, and trusts nobody if it is not an address as its socket sees it.

    >>> trusted_proxies("10.0.0.0/8", "::")
    ['10.0.0.0/8', '::ffff:10.0.0.0/104']
    """
    entries = [entry.strip() for entry in value.split(",")]
    networks = [network for entry in entries if entry != "*" for network in _networks(entry)]
    if "*" in entries:
        return ["*"]
    version = 6 if ":" in host else 4
    if host != "::" and all(network.version != version for network in networks):
        raise ServerError("proxy-family", value=quoted(value), host=host, version=version)
    mapped = [
        f"::ffff:{network.network_address}/{_MAPPED.prefixlen + network.prefixlen}"
        for network in networks
        if network.version == 4
    ]
    return [*map(str, networks), *mapped]


def _networks(entry: str) -> list[IPv4Network | IPv6Network]:
    if entry.lower() == "localhost":
        return [IPv4Network("127.0.0.1"), IPv6Network("::1")]
    try:
        network = ip_network(entry)
    except ValueError:
        raise ServerError("trust-proxy", value=quoted(entry)) from None
    if isinstance(network, IPv6Network) and network.subnet_of(_MAPPED):
        length = network.prefixlen - _MAPPED.prefixlen
        network = IPv4Network((network.network_address.ipv4_mapped, length))
    if network.is_unspecified or network.is_multicast:  # No connection comes from these.
        raise ServerError("trust-proxy", value=quoted(entry))
    return [network]
