"""Dynamic registration. Nothing is fetched until the caller gives the instructor's code."""

import secrets
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, request, url_for
from pylti1p3.dynamic_registration import DynamicRegistration
from pylti1p3.exception import LtiException
from pylti1p3.registration import Registration
from requests import RequestException, Session

from ....solutions.errors import ByhandError
from ..replies import allow_framing, json_reply, limit_rate, page
from ..site import Site, current_site
from . import platforms
from .gradebook_cells import RESULT_SCOPE, SCORE_SCOPE
from .match_student import CUSTOM_PARAMETERS
from .outgoing import Refused, cause_of, lms_session

routes = Blueprint("registering", __name__, url_prefix="/lti")
routes.before_request(allow_framing)

CODE_SECONDS = 7 * 24 * 3600

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
# pylti1p3 reports a reply of the wrong form by whatever Python raises on it.
_FAILURES = (RequestException, LtiException, AssertionError, ValueError, TypeError, AttributeError)


def new_code(site: Site) -> str:
    return site.sign("registration", secrets.token_urlsafe(9))


class _Registration(DynamicRegistration):
    client_name = "byhand"
    description = "Personal regression homework, marked step by step."

    def __init__(self, site: Site, address: str, token: str) -> None:
        self.site, self.address, self.token = site, address, token

    def _own(self, endpoint: str, **values: Any) -> str:
        return self.site.url + url_for(endpoint, **values)

    def get_request_session(self) -> Session:
        return lms_session(self.site.lms_hosts)

    def get_openid_configuration_endpoint(self) -> str:
        return self.address

    def get_registration_token(self) -> Any:
        return self.token or None

    def get_openid_configuration(self) -> dict[str, Any]:
        configuration = super().get_openid_configuration()
        # Otherwise any site could claim to be the university's LMS, and replace its keys.
        issuer = platforms.launching_issuer(configuration.get("issuer", ""))
        site = platforms.launching_issuer(self.address)
        if urlsplit(issuer)[:2] != urlsplit(site)[:2]:
            raise Refused("the configuration names an issuer other than the site that it is on.")
        return configuration

    def get_initiate_login_uri(self) -> str:
        return self._own("launching.login")

    def get_jwks_uri(self) -> str:
        return self._own("registering.keys")

    def get_target_link_uri(self) -> str:
        return self._own("launching.launch")

    def get_redirect_uris(self) -> list[str]:
        return [self.get_target_link_uri()]

    def get_domain(self) -> str:
        return urlsplit(self.site.url).netloc

    def get_logo_uri(self) -> str:
        return self._own("static", filename="icon.svg")

    def get_scopes(self) -> list[str]:
        return [SCORE_SCOPE, RESULT_SCOPE]

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name", "email"]

    def get_messages(self) -> list[Any]:
        link = {"target_link_uri": self.get_target_link_uri(), "label": self.client_name}
        places = ["ContentArea", "https://canvas.instructure.com/lti/assignment_selection"]
        # Canvas puts a message with no placements in Modules, and keeps only the first for a place.
        return [
            {"type": "LtiDeepLinkingRequest", "placements": places, **link},
            {"type": "LtiResourceLinkRequest", **link},
        ]

    def lti_registration_data(self) -> dict[str, Any]:
        data = super().lti_registration_data()
        data[_TOOL]["custom_parameters"] = CUSTOM_PARAMETERS
        return data

    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> platforms.Platform:
        names = {
            "issuer": "issuer",
            "login_url": "authorization_endpoint",
            "token_url": "token_endpoint",
            "keys_url": "jwks_uri",
            "audience": "authorization_server",
        }
        form = {ours: openid_configuration.get(theirs) or "" for ours, theirs in names.items()}
        return platforms.from_form(
            form | {"client_id": str(openid_registration.get("client_id", ""))}
        )


@routes.get("/keys")
def keys() -> Response:
    key = Registration.get_jwk(platforms.public_key(current_site().signing_key))
    return json_reply({"keys": [key]})


@routes.route("/register", methods=["GET", "POST"])
def register() -> Any:
    address = request.values.get("openid_configuration", "")
    token = request.values.get("registration_token", "")
    if not platforms.is_address(address):
        abort(400, "Give this page's address to your LMS, as the tool's registration URL.")
    problem = _register(address, token) if request.method == "POST" else ""
    done = request.method == "POST" and not problem
    html = page("lti/register", address=address, token=token, problem=problem, done=done)
    return html, 400 if problem else 200


def _register(address: str, token: str) -> str:
    """What went wrong, or nothing."""
    limit_rate("10/minute", "registration")
    site = current_site()
    code = site.signed("registration", request.form.get("code", "").strip(), CODE_SECONDS)
    if code is None or not platforms.spend(site, code, CODE_SECONDS):
        return "That code is wrong, has expired or has been used. Ask the instructor for another."
    try:
        platform: Any = _Registration(site, address, token).register()
    except (*_FAILURES, ByhandError) as error:
        platforms.refund(site, code)
        return f"Registration failed: {cause_of(error)}"
    platforms.register(site, platform)
    return ""
