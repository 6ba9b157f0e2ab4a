"""HTTP downloads as a company network needs them: proxies, its own certificates, retries."""

import ipaddress
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from urllib.request import getproxies

import requests
import truststore
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

_TIMEOUT_SECONDS = 30, 300
# Hugging Face counts requests in windows of five minutes.
_LONGEST_WAIT_SECONDS = 300
_RETRIES = Retry(
    total=4,
    connect=1,
    backoff_factor=0.5,
    status_forcelist=(429, 500, 502, 503, 504),
    raise_on_status=False,
    retry_after_max=_LONGEST_WAIT_SECONDS,
)


class _Adapter(HTTPAdapter):
    """Trusts what the system trusts, and chooses the proxy anew after each redirect."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **keywords: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **keywords)
        if host["scheme"] == "https":
            pool["ssl_context"] = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        return host, pool

    def send(self, request: Any, *arguments: Any, **keywords: Any) -> Any:
        proxy = proxy_for(request.url)
        keywords["proxies"] = {"all": proxy} if proxy else {}
        return super().send(request, *arguments, **keywords)


@contextmanager
def response_from(url: str) -> Iterator[requests.Response]:
    with requests.Session() as session:
        session.trust_env = False
        for scheme in ("http://", "https://"):
            session.mount(scheme, _Adapter(max_retries=_RETRIES))
        with session.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            yield response


def proxy_for(url: str) -> str | None:
    settings, address = getproxies(), urlsplit(url)
    proxy = settings.get(address.scheme) or settings.get("all")
    if not proxy or requests.utils.should_bypass_proxies(url, None):
        return None
    # Requests knows address ranges for IPv4 only.
    for exempt in settings.get("no", "").split(","):
        with suppress(ValueError):
            network = ipaddress.ip_network(exempt.strip(" []"), strict=False)
            if ipaddress.ip_address(address.hostname or "") in network:
                return None
    scheme, _, rest = proxy.partition("://") if "://" in proxy else ("http", "", proxy)
    # People paste a password as it is, with any "#", "/" or "@" in it.
    login, at, host = rest.rpartition("@")
    return f"{scheme}://{quote(unquote(login), safe=':')}{at}{host}"
