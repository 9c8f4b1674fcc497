"""Downloads a package from the npm registry that the user has configured. It needs no npm."""

import base64
import http.client
import os
import re
import shutil
import ssl
import urllib.parse
import urllib.request
from pathlib import Path

import truststore

from levelmill_bridge.shipping.parts.cache import DownloadError

_DEFAULT_REGISTRY = "https://registry.npmjs.org/"
_VARIABLE = "npm_config_"
_SETTING = re.compile(r"(?m)^[ \t]*([^#;=\s][^=\n]*?)[ \t]*=[ \t]*(.*?)(?:[ \t]+[#;].*)?[ \t]*$")
_TIMEOUT_SECONDS = 120


def download(package: str, file: str) -> bytes:
    """One of the package's tarballs, unchecked."""
    settings = _settings()
    registry = urllib.parse.urlsplit(settings.get("registry") or _DEFAULT_REGISTRY)
    login, _, host = registry.netloc.rpartition("@")
    place = f"//{host}{registry.path.rstrip('/')}/"
    url = f"{registry.scheme}:{place}{package}/-/{file}"
    try:
        request = urllib.request.Request(url)
        if authorization := _authorization_for(place, login, settings):
            request.add_unredirected_header("Authorization", authorization)
        with _opener_for(settings).open(request, timeout=_TIMEOUT_SECONDS) as response:
            return bytes(response.read())
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise DownloadError(
            f"{url}: {error}. A mirror can be named in npm's setting 'registry', or in the "
            "variable NPM_CONFIG_REGISTRY."
        ) from None


def _settings() -> dict[str, str]:
    """As in npm, the environment wins over this folder's file, the user's and the global one."""
    variables = {
        key[len(_VARIABLE) :].lower().replace("_", "-"): value
        for key, value in os.environ.items()
        if key.lower().startswith(_VARIABLE) and value
    }
    settings = _read(Path(".npmrc")) | variables
    settings = _read(Path(settings.get("userconfig", "~/.npmrc")).expanduser()) | settings
    prefix = Path(settings.get("prefix") or _default_prefix())
    return _read(Path(settings.get("globalconfig", prefix / "etc/npmrc")).expanduser()) | settings


def _default_prefix() -> Path:
    if "APPDATA" in os.environ:
        return Path(os.environ["APPDATA"], "npm")
    node = shutil.which("node")
    return Path(node).resolve().parents[1] if node else Path("/usr/local")


def _read(npmrc: Path) -> dict[str, str]:
    text = npmrc.read_text("utf-8-sig", "replace") if npmrc.is_file() else ""
    text = re.sub(r"\$\{(\w+)\??\}", lambda found: os.environ.get(found[1], ""), text)
    return {key: value.strip("\"'") for key, value in _SETTING.findall(text)}


def _authorization_for(place: str, login: str, settings: dict[str, str]) -> str:
    """From the registry's address, or the settings whose address is the longest start of it."""
    if login:
        return f"Basic {_base64(urllib.parse.unquote(login).encode())}"
    while len(place) > len("//"):
        if token := settings.get(f"{place}:_authToken"):
            return f"Bearer {token}"
        if basic := settings.get(f"{place}:_auth"):
            return f"Basic {basic}"
        if user := settings.get(f"{place}:username"):
            password = base64.b64decode(settings.get(f"{place}:_password", ""))
            return f"Basic {_base64(user.encode() + b':' + password)}"
        place = re.sub(r"([^/]+|/)$", "", place)
    return ""


def _opener_for(settings: dict[str, str]) -> urllib.request.OpenerDirector:
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for authorities in (settings.get("cafile"), os.environ.get("NODE_EXTRA_CA_CERTS")):
        if authorities and Path(authorities).expanduser().is_file():
            context.load_verify_locations(Path(authorities).expanduser())
    proxy = settings.get("https-proxy") or settings.get("proxy", "")
    proxies = {"http": proxy, "https": proxy} if "://" in proxy else None
    return urllib.request.build_opener(
        urllib.request.HTTPSHandler(context=context), urllib.request.ProxyHandler(proxies)
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
