"""Verifying a launch's token, and reading its claims."""

import time
from typing import Annotated, Any

import jwt
import msgspec
from requests import RequestException

from ....exercises.variants.issue import digest
from ....solutions.errors import ByhandError
from ....solutions.translation import translatable
from ..site import Site
from .outgoing import cause_of, lms_session
from .platforms import Platform, is_address

_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_CLOCK_SKEW_SECONDS = 30
_KEYS_SECONDS = 600

_Id = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]{1,2000}$")]
_keys: dict[str, tuple[float, dict[str, Any]]] = {}


class _Named(msgspec.Struct):
    id: _Id
    title: str | None = None


class DeepLinking(msgspec.Struct):
    deep_link_return_url: str
    data: Any = None


class _Grades(msgspec.Struct):
    scope: list[str] = []
    lineitem: str | None = None


class Launch(msgspec.Struct, kw_only=True):
    """The claims that byhand uses. Platforms send null for what they withhold."""

    iss: str
    sub: _Id
    nonce: str
    name: str | None = None
    email: str | None = None
    kind: str = msgspec.field(name=f"{_CLAIM}message_type")
    version: str = msgspec.field(name=f"{_CLAIM}version")
    deployment: _Id = msgspec.field(name=f"{_CLAIM}deployment_id")
    roles: list[str] = msgspec.field(name=f"{_CLAIM}roles")
    context: _Named = msgspec.field(name=f"{_CLAIM}context")
    link: _Named | None = msgspec.field(name=f"{_CLAIM}resource_link", default=None)
    custom: dict[str, Any] | None = msgspec.field(name=f"{_CLAIM}custom", default=None)
    lis: dict[str, Any] | None = msgspec.field(name=f"{_CLAIM}lis", default=None)
    product: dict[str, Any] | None = msgspec.field(name=f"{_CLAIM}tool_platform", default=None)
    grades: _Grades | None = msgspec.field(
        name="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint", default=None
    )
    deep_linking: DeepLinking | None = msgspec.field(
        name="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings", default=None
    )

    @property
    def person(self) -> str:
        return digest(self.iss, self.sub)[:32]

    @property
    def identity(self) -> str:
        """The person in this course."""
        return digest(self.iss, self.sub, self.context.id)[:32]

    @property
    def line_item(self) -> str:
        """The address of the link's gradebook column, if it has one."""
        address = (self.grades and self.grades.lineitem) or ""
        return address if is_address(address) else ""

    @property
    def is_learner(self) -> bool:
        """Only the role in this course counts: a tutor may be a student of the institution."""
        return any(role in ("Learner", f"{MEMBERSHIP}#Learner") for role in self.roles)


def _platform_key(site: Site, platform: Platform, key_id: str) -> Any:
    fetched, keys = _keys.get(platform.keys_url, (0, {}))
    if key_id not in keys or time.time() - fetched > _KEYS_SECONDS:
        try:
            with lms_session(site.lms_hosts) as session:
                response = session.get(platform.keys_url)
                response.raise_for_status()
                keys = {
                    key.key_id or "": key.key for key in jwt.PyJWKSet(response.json()["keys"]).keys
                }
        except (RequestException, jwt.PyJWTError, LookupError, TypeError, AttributeError) as error:
            raise ByhandError(f"its keys could not be fetched, as {cause_of(error)}") from None
        _keys[platform.keys_url] = time.time(), keys
    if key_id not in keys:
        raise ByhandError(translatable("it is not signed with any of the LMS's keys."))
    return keys[key_id]


def verified(site: Site, platform: Platform, token: str) -> Launch:
    """The claims of a token that this platform signed for us and that is still in date."""
    try:
        key = _platform_key(site, platform, jwt.get_unverified_header(token).get("kid", ""))
        claims = jwt.decode(
            token,
            key,
            algorithms=["RS256"],
            audience=platform.client_id,
            issuer=platform.issuer,
            leeway=_CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "iat"]},
        )
        launch = msgspec.convert(claims, Launch)
    except jwt.ExpiredSignatureError:
        raise ByhandError(translatable("it has expired.")) from None
    except (jwt.PyJWTError, TypeError):
        raise ByhandError(
            translatable("its signature, issuer, audience or time is wrong.")
        ) from None
    except msgspec.ValidationError as error:
        raise ByhandError(f"a claim is missing or malformed ({error}).") from None
    if claims.get("azp", platform.client_id) != platform.client_id:
        raise ByhandError(translatable("it was made for another tool."))
    is_picking = launch.kind == "LtiDeepLinkingRequest" and launch.deep_linking
    is_opening = launch.kind == "LtiResourceLinkRequest" and launch.link
    if launch.version != "1.3.0" or not (is_picking or is_opening):
        raise ByhandError(translatable("it is not an LTI 1.3 link or deep linking request."))
    return launch
