"""Requests to an LMS. Addresses come from outside, so each is vetted, timed and capped."""

import ipaddress
import socket
import time
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError

TIMEOUT_SECONDS = 10
MAX_REPLY_BYTES = 1_000_000


class Refused(requests.RequestException):
    """Its message is ours, and safe to show."""


def _vet(url: str, trusted: Collection[str]) -> None:
    parts = urlsplit(url)
    host = parts.hostname or ""
    if host in trusted:
        return
    advice = f"If it is your LMS, start the server with --lms-host {host}."
    if parts.scheme != "https":
        raise Refused(f"{host} is not reached by HTTPS. {advice}")
    try:
        found = socket.getaddrinfo(host, None)
    except (OSError, UnicodeError):
        raise Refused(f"{host} cannot be found.") from None
    # A name that changes its address after this still has to show a certificate for that name.
    if not all(ipaddress.ip_address(entry[4][0]).is_global for entry in found):
        raise Refused(f"{host} is on a private network. {advice}")


class _Guard(HTTPAdapter):
    def __init__(self, trusted: Collection[str]) -> None:
        super().__init__()
        self._trusted = trusted

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        _vet(request.url or "", self._trusted)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        options["timeout"] = TIMEOUT_SECONDS
        response = super().send(request, **options)
        with response:
            if response.is_redirect:
                raise Refused("the LMS answered with a redirect, which is not followed.")
            body = bytearray()
            try:
                # The timeout is for each read, so a reply that trickles needs a deadline as well.
                while chunk := response.raw.read1(65536, decode_content=True):
                    body += chunk
                    if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                        raise Refused("the LMS's reply was too long or too slow.")
            except HTTPError as error:
                raise requests.ConnectionError from error
            response._content = bytes(body)
        return response


def lms_session(trusted: Collection[str]) -> requests.Session:
    session = requests.Session()
    # Canvas refuses a request with no User-Agent.
    session.headers["User-Agent"] = "byhand"
    for scheme in ("http://", "https://"):
        session.mount(scheme, _Guard(trusted))
    return session


def cause_of(error: Exception) -> str:
    """Why a request failed, without the address or the reply, either of which may hold a token."""
    if isinstance(error, Refused):
        return str(error)
    if (response := getattr(error, "response", None)) is not None and not response.ok:
        return f"the LMS answered with status {response.status_code}."
    if isinstance(error, (requests.ConnectionError, requests.Timeout)):
        return "the LMS could not be reached."
    return "the LMS's reply was not what LTI 1.3 requires."
