"""What an upload may not do, and what is left when work is cut short."""

import io
import re
import subprocess
import sys
import time

import pytest
import requests
from byhand.exercises.io.files import MAX_FILE_BYTES
from byhand.exercises.store import open_assignment
from byhand.grader.web.course import jobs as course_jobs
from byhand.grader.web.instructor import jobs
from byhand.grader.web.replies import MAX_UPLOAD_BYTES

EXERCISE = """\
title: A mean
data: {data}
given:
  y: height
text: Take {{{{ y }}}}.
steps:
  total: sum(y)
ask: [total]
"""
BIG_CLASS = "id\n" + "".join(f"s{number}\n" for number in range(600))


def file(text, name):
    return io.BytesIO(text.encode()), name


def test_an_exercise_reads_its_own_files_and_no_others(desk, write):
    outside = write("course/private.csv", "height\n8675309\n2\n")
    before = desk.files()
    for name in ("../../../private.csv", outside, "../other/data.csv"):
        refused = desk.post("new-exercise", text=EXERCISE.format(data=name))
        assert "must be in the exercise's own folder" in refused.words
    refused = desk.post("new-exercise", text=f"exercises: ['{outside}']")
    assert "this is a set of exercises" in refused.words
    assert desk.files() == before

    files = [
        file(EXERCISE.format(data="data.csv"), "Mean.yaml"),
        file("height\n3\n4\n", "../data.csv"),
    ]
    assert "Every student gets the same data." in desk.post("new-exercise", files=files).words
    assert {path.as_posix() for path in desk.files().keys() - before.keys()} == {
        "sets/exercises/mean/mean.yaml",
        "sets/exercises/mean/data.csv",
    }
    assert "Made a draft." in desk.post("library", pick="exercises/mean/mean.yaml").words
    assert "A mean" in desk.get("sets/homework-1/preview").words


def test_a_set_names_no_file_outside_the_course(desk, write):
    write("elsewhere.yaml", "title: 8675309\ngiven: {a: 1}\ntext: Hi\nsteps: {b: a}\nask: [b]\n")
    refused = desk.post("library", pick="../../elsewhere.yaml")
    assert "is neither in the library nor one of your exercises" in refused.words
    assert desk.files() == {}


def test_uploads_have_the_commands_limits(desk):
    assert "the limit is 50 MB" in desk.upload(b"id\n" + b"1" * MAX_FILE_BYTES).words
    too_long = {"CONTENT_LENGTH": str(MAX_UPLOAD_BYTES + 1)}
    for client, path, said in [
        (desk.client, "roster", "One upload may be 200 MB"),
        (desk.room.visitor(), "sign-in", "exceeds the capacity limit"),
    ]:
        reply = client.post(f"/instructor/{path}", data={"a": "b"}, environ_overrides=too_long)
        assert (reply.status_code, said in reply.text) == (413, True)
    assert desk.files() == {}


def test_work_past_its_time_is_stopped_and_changes_nothing(desk, monkeypatch):
    desk.write_set("exercises: [ridge]\n")
    before = desk.files()
    monkeypatch.setitem(jobs.start_job.__kwdefaults__, "lane", course_jobs.Lane("long", 0))
    assert "stopped at its limit of 0 seconds" in desk.edit("sets/hw1", then="issue").words
    assert desk.files() == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
def test_a_job_cannot_take_more_than_its_memory():
    script = "from byhand.grader.web.course import worker as w; w.limit_this_process(); "
    script += "bytes((w.MEMORY_GIGABYTES + 1) * 2**30)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stderr.splitlines()[-1] == "MemoryError"


def test_killing_the_server_while_it_issues_leaves_no_assignment(desk, process):
    (desk.course / "roster.csv").write_text(BIG_CLASS, encoding="utf-8")
    desk.write_set("exercises: [f-ratio]\n")
    before, version = desk.files(), desk.version("sets/hw1")
    server, browser = process(desk.course, "--workers", 1), requests.Session()

    def submit(path, **fields):
        form = browser.get(f"{server.url}/instructor/sign-in").text
        fields["csrf"] = re.search(r'name="csrf" value="(.*?)"', form)[1]
        return browser.post(f"{server.url}/instructor/{path}", fields)

    submit("sign-in", password=desk.room.site.password)
    job = submit("sets/hw1", version=version, then="issue").url
    while (
        browser.get(job, headers={"Accept": "application/json"}).json()["task"] != "Writing sheets"
    ):
        time.sleep(0.15)
    server.kill_all()
    assert "was interrupted" in desk.get(job.partition("/instructor/")[2]).words
    assert desk.files() == before

    (desk.course / "roster.csv").write_text("id\ns1\n", encoding="utf-8")
    assert "Issued to 1 student." in desk.edit("sets/hw1", then="issue").words
    assert list(open_assignment(desk.course / "hw1").students) == ["s1"]
