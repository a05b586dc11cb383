import base64
import csv
import hmac
import json
import re
import zlib
from pathlib import Path
from zipfile import ZipFile

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from playwright.sync_api import expect

EXERCISE = """
title: Product
given: {a: 'integer(1000, 9999)', b: 'integer(1000, 9999)'}
text: Multiply {{ a }} by {{ b }}.
steps: {product: a * b}
ask: [product]
"""
PEOPLE = (
    "id,name,email\nid-001,Zoë Simulée,one@example.edu\nid-002,=Second </script>,two@example.edu\n"
)
POSTED = Path("hw/product-post.html")
GENERATE = ("generate", "product.yaml", "--roster", "roster.csv", "--secret", "weak", "--out")


def rows(name, folder="hw"):
    with Path(folder, "instructor/codes", name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def codes_in(folder="hw"):
    return {row["id"]: row["code"] for row in rows("mail-merge.csv", folder)}


@pytest.fixture
def codes(byhand, write):
    write("product.yaml", EXERCISE)
    write("roster.csv", PEOPLE)
    assert byhand(*GENERATE, "hw").status == byhand("post", "hw").status == 0
    return codes_in()


@pytest.fixture
def key(byhand, codes):
    entry = byhand("key", "hw", "--json").json()["students"]["id-001"]["product"]
    return str(int(entry["given"]["a"] * entry["given"]["b"]))


@pytest.fixture
def graded(byhand, write, codes):
    write("in/id-001.yaml", "student: id-001\nanswers: {product: {product: 7}}")
    byhand("grade", "hw", "in")


def opened_by(code):
    """Every page that a code opens, and all the text that it can decrypt along the way."""
    vault = json.loads(re.search(r'id="vault"[^>]*>(.*?)</script>', POSTED.read_text("utf-8"))[1])

    def derived(purpose):
        message = f"{purpose} {code.replace('-', '')}".encode()
        return hmac.digest(base64.b64decode(vault["salt"]), message, "sha256")

    def unseal(label, key):
        box = base64.b64decode(vault["boxes"][label])
        return json.loads(zlib.decompress(AESGCM(key).decrypt(box[:12], box[12:], None)))

    pages, seen = {}, []
    locker = unseal(base64.b64encode(derived("label")[:9]).decode(), derived("key"))
    for name, entry in locker.items():
        common = unseal(entry["common"], base64.b64decode(entry["key"]))
        pages[name] = "".join(common[p] if isinstance(p, int) else p for p in entry["pieces"])
        seen += common
    return pages, seen


def unlock(page, typed):
    page.goto(POSTED.resolve().as_uri())
    page.get_by_label("Your code").fill(typed)
    page.keyboard.press("Enter")


def test_a_code_opens_the_issued_sheet_and_no_text_but_its_own(codes):
    for student, code in codes.items():
        pages, seen = opened_by(code)
        assert pages == {"sheet": Path("hw/students", student, "sheet.html").read_text("utf-8")}
        assert seen
        assert all(piece in pages["sheet"] for piece in seen)


def test_with_a_pick_a_code_opens_nothing_of_the_other_exercise(byhand, write):
    write("one.yaml", EXERCISE)
    write("two.yaml", EXERCISE.replace("Multiply", "Scale"))
    write("product.yaml", "title: T\nexercises: [{pick: 1, from: [one.yaml, two.yaml]}]")
    byhand("generate", "product.yaml", "--variants", 8, "--secret", "test", "--out", "hw")
    byhand("post", "hw")
    texts = [
        "".join([*pages.values(), *seen]) for pages, seen in map(opened_by, codes_in().values())
    ]
    assert {("Multiply " in text, "Scale " in text) for text in texts} == {
        (True, False),
        (False, True),
    }


def test_nothing_personal_is_readable(codes):
    text = POSTED.read_text("utf-8")
    for secret in ["id-00", "Simulée", "example.edu", "Multiply ", *codes.values()]:
        assert secret not in text


def test_a_late_student_changes_no_code_and_adds_little(byhand, write, codes):
    before = POSTED.stat().st_size
    write("roster.csv", PEOPLE + "id-000,Late,late@example.edu\n")
    byhand(*GENERATE, "hw")
    byhand("post", "hw")
    now = codes_in()
    assert now.items() > codes.items()
    assert len(set(now.values())) == 3
    sheet = Path("hw/students/id-000/sheet.html").stat().st_size
    assert POSTED.stat().st_size - before < sheet / 8


def test_guessing_the_secret_gives_nobody_the_codes(byhand, codes):
    byhand(*GENERATE, "guess")
    byhand("post", "guess")
    assert not set(codes_in("guess").values()) & set(codes.values())


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"short")])
def test_codes_never_change_unasked(byhand, codes, harm):
    harm(Path("hw/instructor/codes.key"))
    run = byhand("post", "hw")
    assert (run.status, codes_in()) == (2, codes)
    assert "missing or damaged" in run.err


def test_the_codes_go_out_by_mail_merge_or_gradebook(codes):
    assert [row["email"] for row in rows("mail-merge.csv")] == [
        "one@example.edu",
        "two@example.edu",
    ]
    assert rows("mail-merge.csv")[1]["name"].startswith("'=")
    assert {r["ID number"]: r["Product code (Feedback)"] for r in rows("moodle.csv")} == codes


@pytest.mark.parametrize(
    ("options", "cause"), [(["--solutions"], "add --feedback"), (["--feedback"], "byhand grade")]
)
def test_a_release_that_cannot_be_made_leaves_the_page(byhand, codes, options, cause):
    before, run = POSTED.read_bytes(), byhand("post", "hw", *options)
    assert (run.status, POSTED.read_bytes()) == (2, before)
    assert cause in run.err


def test_the_key_goes_out_only_on_request_and_only_to_the_marked(byhand, codes, key, graded):
    for options, released in [([], False), (["--solutions"], True)]:
        assert byhand("post", "hw", "--feedback", *options).status == 0
        pages, seen = opened_by(codes["id-001"])
        assert "0 of 1 point" in pages["feedback"]
        assert (key in "".join([*pages.values(), *seen])) == released
        assert list(opened_by(codes["id-002"])[0]) == ["sheet"]


def test_feedback_and_solutions_stay_until_they_are_turned_off(byhand, write, codes, key, graded):
    def holds(*options):
        assert byhand("post", "hw", *options).status == 0
        pages, _ = opened_by(codes["id-001"])
        return "feedback" in pages, key in pages.get("feedback", "")

    assert holds("--feedback") == holds() == (True, False)
    assert holds("--solutions") == (True, True)
    write("roster.csv", PEOPLE + "id-000,Late,late@example.edu\n")
    byhand(*GENERATE, "hw")
    assert holds() == (True, True)
    assert holds("--no-solutions") == holds() == (True, False)
    holds("--solutions")
    assert holds("--no-feedback") == holds() == (False, False)
    assert holds("--feedback") == (True, False)
    byhand(*GENERATE, "hw", "--redraw", "product")
    assert holds() == (False, False)


@pytest.mark.parametrize("way", ["marked", "excused", "redrawn"])
def test_a_shared_versions_solution_waits_for_whoever_has_yet_to_sit(byhand, write, way):
    write("product.yaml", EXERCISE)
    write("roster.csv", PEOPLE)
    byhand(*GENERATE, "hw", "--variants", 1)
    write("in/id-001.yaml", "student: id-001\nanswers: {product: {product: 7}}")
    byhand("grade", "hw", "in")

    def handed_back():
        runs = [
            byhand("post", "hw", "--feedback", "--solutions"),
            byhand("handback", "hw", "--solutions", "--out", "back.zip"),
        ]
        with ZipFile("back.zip") as archive:
            packed = archive.read("id-001.html").decode()
        assert packed == opened_by(codes_in()["id-001"])[0]["feedback"]
        assert "0 of 1 point" in packed
        said = "solutions of id-001 wait, since id-002 can still answer"
        return "Worked solution</h3>" in packed, [said in " ".join(r.err.split()) for r in runs]

    assert handed_back() == (False, [True, True])
    if way == "marked":
        write("in/id-002.yaml", "student: id-002\nanswers: {product: {product: 8}}")
        byhand("grade", "hw", "in")
    elif way == "excused":
        write("hw/instructor/decisions.csv", "student,part,decision,reason\nid-002,,excused,ill\n")
    else:
        byhand(*GENERATE, "hw", "--redraw", "id-002")
    assert handed_back() == (True, [False, False])


def test_an_unlocked_sheet_remembers_checks_and_saves(byhand, page, codes, key):
    unlock(page, f" #{codes['id-001'].lower().replace('-', ' ')} ")
    expect(page.locator(".who")).to_contain_text("Zoë Simulée")
    page.locator(".part input").fill(key)
    page.reload()
    page.get_by_label("Your code").fill(codes["id-001"])
    page.keyboard.press("Enter")
    expect(page.locator(".part input")).to_have_value(key)
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".verdict")).to_contain_text("Correct")
    for control, path in [("#save", "in/mine.yaml"), ("text=Download this page", "sheet.html")]:
        with page.expect_download() as download:
            page.click(control)
        download.value.save_as(path)
    assert byhand("check", "in/mine.yaml", "--sheet", "sheet.html").status == 0
    assert byhand("grade", "hw", "in", "--json").json()["students"]["id-001"]["score"] == 1
    page.get_by_role("link", name="Lock").click()
    page.get_by_label("Your code").fill(codes["id-002"])
    page.keyboard.press("Enter")
    expect(page.locator(".who")).to_contain_text("=Second </script>")
    expect(page.locator(".part input")).to_have_value("")


def test_a_wrong_code_is_told_what_is_wrong(page, codes):
    for typed, said in [("BCDFG", "this has 5"), ("BCD0", "“0”"), ("B" * 20, "opens nothing")]:
        unlock(page, typed)
        expect(page.get_by_role("alert")).to_contain_text(said)


def test_the_same_code_opens_feedback_and_the_sheet_beside_it(byhand, page, codes, graded):
    byhand("post", "hw", "--feedback")
    unlock(page, codes["id-001"])
    expect(page.locator("main")).to_contain_text("You scored 0 of 1 point")
    page.get_by_role("link", name="Your sheet").click()
    expect(page.locator("#save")).to_be_visible()
    page.get_by_role("link", name="Your feedback").click()
    expect(page.locator("main")).to_contain_text("You scored")


def test_a_browser_that_stores_nothing_still_opens_the_sheet(page, codes):
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})"
    page.add_init_script(refuse)
    unlock(page, codes["id-001"])
    expect(page.locator("#save")).to_be_visible()


def test_check_says_how_to_get_a_sheet_from_the_posted_page(byhand, codes):
    run = byhand("check", "hw/students/id-001/answers.yaml", "--sheet", POSTED)
    assert run.status == 2 and "Download this page" in run.err
