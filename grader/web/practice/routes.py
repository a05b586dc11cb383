"""Practice on the library. The address says which data, so the server stores nothing."""

import secrets
from functools import cache
from typing import Any

import msgspec
from flask import Blueprint, Response, abort, current_app, redirect, request, url_for

from ....exercises.load.catalogue import catalogue
from ....exercises.load.library import library, packaged_text
from ....exercises.load.problem_set import read_set
from ....exercises.present.problem import Presenter
from ....exercises.records import Exercise, ProblemSet
from ....exercises.variants.calibration import prepared
from ....exercises.variants.draw import draw
from ....exercises.variants.issue import digest
from ....solutions.translation import ENGLISH, Language, cached_by_language, tr
from ....solutions.yamlfile.parser import read_document
from ..answer_check import BoxTexts, check, misfit
from ..replies import answer_in, json_body, json_reply, limit_rate, page, script_reply

routes = Blueprint("practice", __name__)

_VARIANT = "/practice/<name>/<int(max=999999999):number>"
_titles = cache(library)


class _Answers(msgspec.Struct):
    answers: dict[str, BoxTexts]


def _language() -> Language:
    return current_app.config["PRACTICE_LANGUAGE"]


@routes.before_request
def _prepare() -> None:
    answer_in(_language())
    # A whole classroom can be behind one address.
    limit_rate("1200/minute", "practice")


@cached_by_language(256)
def _in_language(set_text: str) -> ProblemSet:
    document = read_document(f"language: {_language().code}\n{set_text}", "practice")
    return read_set(document, "practice", None)


@cached_by_language(256)
def _exercise(name: str) -> Exercise:
    if name not in _titles():
        abort(404, tr("The library has no such exercise."))
    return prepared(_in_language(f"exercises: [{name}]")).exercises[0]


@cached_by_language(256)
def _variant(name: str, number: int) -> Presenter:
    exercise = _exercise(name)
    return Presenter(exercise, draw(exercise, [digest("practice", name, number)]))


@routes.get("/")
def index() -> str:
    search, translated = request.args.get("search", ""), ()
    if _language() != ENGLISH:
        # Of the library, only these are translated.
        translated = _in_language(packaged_text("core") or "").exercises
    return page("practice/library", weeks=catalogue(search), search=search, translated=translated)


@routes.get("/practice.js")
def script() -> Response:
    return script_reply("practice")


@routes.get("/practice/<name>")
def fresh(name: str) -> Any:
    _exercise(name)
    return redirect(url_for(".problem", name=name, number=secrets.randbelow(10**9)))


@routes.get(_VARIANT)
def problem(name: str, number: int) -> str:
    return page(
        "practice/problem", problem=_variant(name, number).problem(0), name=name, number=number
    )


@routes.post(f"{_VARIANT}/check")
def check_answers(name: str, number: int) -> Response:
    answers, exercise = json_body(_Answers).answers, _exercise(name)
    if reason := misfit(exercise, answers):
        abort(400, reason)
    given = _variant(name, number).variants[0]
    verdicts = check(exercise, given, answers, self_check=False, language=_language())
    return json_reply({"verdicts": verdicts})


@routes.get(f"{_VARIANT}/solution")
def solution(name: str, number: int) -> Response:
    presenter = _variant(name, number)
    worked = page("worked", problem=presenter.problem(0), solution=presenter.solution(0))
    return json_reply({"html": worked})
