"""Connecting an assignment to an LMS course, by deep linking or on an instructor's launch.

A registered tool is open to every course on its LMS, and on some anyone can make a course and
be its teacher. So a role proves nothing: connecting takes the instructor's password.
"""

from contextlib import suppress
from typing import Any

import msgspec
from flask import Blueprint, abort, g, request, url_for
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem
from sqlalchemy import delete, select
from werkzeug.exceptions import NotFound

from ....exercises.present.plaintext import plain
from ..assignment import Served
from ..instructor.sign_in import link_for_staff
from ..replies import allow_framing, gave_password, page
from ..site import Site, current_site
from ..storage.tables import connections, links, scores
from . import platforms
from .match_student import CUSTOM_PARAMETERS
from .messages import DeepLinking, Launch

routes = Blueprint("linking", __name__, url_prefix="/lti")
routes.before_request(allow_framing)

CHOICE_SECONDS = 3600


class _Offer(msgspec.Struct):
    """What a verified launch asked for, carried through the form under our signature.

    `link` is the LMS's id for a link that names no assignment, and `line_item` its column.
    """

    course: dict[str, str]
    title: str
    wanted: str
    deep_linking: DeepLinking | None
    link: str
    line_item: str


def _course(platform: platforms.Platform, launch: Launch) -> dict[str, str]:
    return {"platform": platform.id, "deployment": launch.deployment, "context": launch.context.id}


def _wanted(launch: Launch) -> str:
    return str((launch.custom or {}).get("assignment") or "")


def connected_assignment(site: Site, platform: platforms.Platform, launch: Launch) -> Served | None:
    """The assignment that a link names, or was given, if that is connected to the link's course."""
    course = _course(platform, launch)
    keys = [row.assignment for row in site.database.rows(select(connections).filter_by(**course))]
    key = _wanted(launch) or _given_to_link(site, course, launch, keys)
    return _served(site, key) if key in keys else None


def _served(site: Site, key: str) -> Served | None:
    """None if the folder has gone, so that the teacher can give the link another assignment."""
    with suppress(NotFound):
        return site.assignment(key)
    return None


def _given_to_link(site: Site, course: dict[str, str], launch: Launch, keys: list[str]) -> str:
    """A link is never guessed to be the course's only assignment: it may be meant for the next."""
    link = course | {"link": launch.link.id if launch.link else ""}
    if rows := site.database.rows(select(links).filter_by(**link)):
        return rows[0].assignment
    # Version 0.2.0 stored no links, but a link's column shows which assignment it has been serving.
    for served in (served for served in site.assignments() if served.key in keys):
        cells = select(scores).filter_by(assignment=served.key, line_item=launch.line_item)
        if served.database.rows(cells.limit(1)):
            return served.key
    return ""


def _give_link(site: Site, offer: _Offer, served: Served) -> None:
    row = offer.course | {"link": offer.link, "assignment": served.key}
    site.database.change(site.database.insert(links, "assignment").values(row))
    # The assignment that the link had before must stop writing in its column.
    for other in (other for other in site.assignments() if other.key != served.key):
        cells = delete(scores).filter_by(assignment=other.key, line_item=offer.line_item)
        other.database.change(cells)


def for_staff(site: Site, platform: platforms.Platform, launch: Launch) -> str:
    is_picking = launch.kind == "LtiDeepLinkingRequest"
    is_plain = not is_picking and not _wanted(launch)
    offer = _Offer(
        _course(platform, launch),
        launch.context.title or launch.context.id,
        "" if is_picking else _wanted(launch),
        launch.deep_linking if is_picking else None,
        launch.link.id if is_plain and launch.link else "",
        launch.line_item,
    )
    ticket = site.sign("link offer", msgspec.to_builtins(offer))
    if not is_picking and (served := connected_assignment(site, platform, launch)):
        return _ready(site, offer, ticket, served, link_for_staff(site, launch, served.key))
    return _picker(site, offer, ticket)


def _ready(site: Site, offer: _Offer, ticket: str, served: Served, way_in: str = "") -> str:
    others = [other for other in site.assignments() if offer.link and other.key != served.key]
    return page(
        "lti/connected",
        served=served,
        way_in=way_in or url_for("instructor.progress", key=served.key),
        has_column=bool(offer.line_item),
        assignments=others,
        course=offer.title,
        ticket=ticket,
        failed=False,
    )


def _picker(site: Site, offer: _Offer, ticket: str, failed: bool = False) -> str:
    assignments = [served for served in site.assignments() if offer.wanted in ("", served.key)]
    if not assignments:
        abort(404, "This link is for an assignment that the server no longer has. Select another.")
    return page(
        "lti/pick", assignments=assignments, course=offer.title, ticket=ticket, failed=failed
    )


@routes.post("/connect")
def connect() -> Any:
    site, ticket = current_site(), request.form.get("ticket", "")
    carried = site.signed("link offer", ticket, CHOICE_SECONDS)
    offer = carried and msgspec.convert(carried, _Offer)
    platform = offer and platforms.registered(site).get(offer.course["platform"])
    if not platform:
        abort(403, "This page has expired. Open it again from your course.")
    if not gave_password():
        return _picker(site, offer, ticket, failed=True), 403
    served = site.assignment(request.form.get("assignment", ""))
    row = offer.course | {"assignment": served.key}
    site.database.change(site.database.insert(connections).values(row))
    if offer.link:
        _give_link(site, offer, served)
    if offer.deep_linking is None:
        return _ready(site, offer, ticket, served)
    if not platforms.is_address(address := offer.deep_linking.deep_link_return_url):
        abort(400, "The LMS gave no address to return to.")
    settings = msgspec.to_builtins(offer.deep_linking)
    link = DeepLink(platforms.registration(site, platform), offer.course["deployment"], settings)
    g.posts_to_platform = True
    return page(
        "lti/return", address=address, token=link.get_response_jwt([_resource(site, served)])
    )


def _resource(site: Site, served: Served) -> DeepLinkResource:
    problem_set = served.edition().assignment.problem_set
    title = plain(problem_set.title)
    resource = DeepLinkResource().set_title(title).set_url(site.url + url_for("launching.launch"))
    if problem_set.points:
        resource.set_lineitem(LineItem().set_score_maximum(problem_set.points).set_label(title))
    return resource.set_custom_params({"assignment": served.key, **CUSTOM_PARAMETERS})
