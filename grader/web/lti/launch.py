"""Login and launch, where the browser may block third-party cookies.

A launch must end in the browser where its login began. The login page's script keeps a proof in
whatever storage the frame has, and the launch page sends it back. With no storage at all, the
login page offers a new window.
"""

import hmac
import secrets
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, redirect, request, url_for

from ....solutions.errors import ByhandError
from ....solutions.translation import tr, translatable
from ..replies import allow_framing, answer_in, limit_rate, message_page, page
from ..site import Site, current_site
from ..students.caller import launch_link
from . import deep_links, platforms, scores
from .accounts import student_for
from .messages import Launch, verified

routes = Blueprint("launching", __name__, url_prefix="/lti")

LOGIN_SECONDS = 600

_LOGIN_FIELDS = ("iss", "client_id", "login_hint", "lti_message_hint")
_UNCONFIRMED = translatable(
    "Your instructor has to confirm which student on the class list you are, so that you get the "
    "right numbers. Tell them that you are waiting under LMS accounts, then open this again."
)
_REFUSED = translatable(
    "This launch was refused: {reason} Open the assignment again from your course."
)


@routes.before_request
def _prepare() -> None:
    allow_framing()
    # A lecture hall launches at once, from one address.
    limit_rate("3000/minute", "launch")


@routes.route("/login", methods=["GET", "POST"])
def login() -> str:
    site = current_site()
    answer_in(site.language)
    sent = {name: request.values[name] for name in _LOGIN_FIELDS if name in request.values}
    fits = [
        platform
        for platform in platforms.registered(site).values()
        if platform.issuer == sent.get("iss")
        and sent.get("client_id", platform.client_id) == platform.client_id
    ]
    if len(fits) != 1 or "login_hint" not in sent:
        abort(
            400, translatable("This LMS is not registered with this server. Tell your instructor.")
        )
    [platform], nonce = fits, secrets.token_urlsafe(18)
    state = site.sign("login", [platform.id, nonce])
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": site.url + url_for(".launch"),
        "state": state,
        "nonce": nonce,
        **{name: value for name, value in sent.items() if name.endswith("_hint")},
    }
    onward = platform.login_url + ("&" if "?" in platform.login_url else "?") + urlencode(query)
    return page("lti/login", state=state, proof=site.mac("proof", state), onward=onward, sent=sent)


def _accepted(site: Site) -> tuple[platforms.Platform, Launch]:
    state = request.form.get("state", "")
    platform_id, nonce = site.signed("login", state, LOGIN_SECONDS) or ("", "")
    platform = platforms.registered(site).get(platform_id)
    if platform is None:
        raise ByhandError(translatable("it has expired, or did not begin here."))
    if not hmac.compare_digest(request.form["proof"].encode(), site.mac("proof", state).encode()):
        raise ByhandError(translatable("it began in another window or browser."))
    launch = verified(site, platform, request.form["id_token"])
    if launch.nonce != nonce or not platforms.spend(site, nonce, LOGIN_SECONDS):
        raise ByhandError(translatable("it has been used already."))
    return platform, launch


@routes.route("/launch", methods=["GET", "POST"])
def launch() -> Any:
    site = current_site()
    if "id_token" not in request.form:
        abort(
            400,
            translatable(
                "The LMS did not sign you in. Open the assignment again from your course."
            ),
        )
    if "proof" not in request.form:
        answer_in(site.language)
        return page(
            "lti/launch", state=request.form.get("state", ""), token=request.form["id_token"]
        )
    try:
        platform, message = _accepted(site)
    except ByhandError as error:
        answer_in(site.language)
        abort(403, tr(_REFUSED, reason=tr(error.message)))
    if message.kind == "LtiDeepLinkingRequest" or not message.is_learner:
        return deep_links.for_staff(site, platform, message)
    served = deep_links.connected_assignment(site, platform, message)
    if served is None:
        abort(
            403, translatable("This link is not set up yet. Ask your instructor to open it once.")
        )
    if (name := student_for(site, served, message)) is None:
        answer_in(served.edition().assignment.problem_set.language)
        return message_page(tr("One step is missing"), tr(_UNCONFIRMED)), 403
    scores.expect(served, name, platform, message)
    return redirect(launch_link(served, name), 303)
