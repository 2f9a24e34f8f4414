"""What every connection passes through: addresses, proxies, limits and headers."""
