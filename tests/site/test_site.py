import json
import re
import shutil
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image
from playwright.sync_api import expect

from bayes_course.course import Course
from bayes_course.site import material
from tests.classroom import (
    BAYES,
    MARGINALS,
    PS1,
    Classroom,
    cell,
    code,
    labelled,
    markdown,
    written_id,
)
from tests.site.visiting import faults_in_a_browser, inaccessible, leaks, served
from tests.worked import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:Cell is missing an id")

PS2 = "ps2_likelihood"
REFERENCE = f"""# Reference

$$\\frac{{a}}{{b}} + {" + ".join("cdefghijklmnopqrstuvw")}$$

## Bayes' rule

[Rule](../{PS1}/{BAYES}.ipynb#An-odd-heading), [draft](../{PS2}/07_generative_models.ipynb)
"""
WELCOME = """# Odds & <101>

![Logo](<our logo.png>) <img alt="Logo" src="our logo.png"> [Syllabus](syllabus.txt), but not unlinked.txt

The book is $40 and the notes $5, so $x$ is 45.
"""
PICTURES = '![a](img/my%20pic.png) ![b](<img/my pic.png>) <img alt="a b" src="img/my pic.png">'
UNDECLARED = """### BEGIN SOLUTION
secret_total = 987654
def spread(xs):
    return max(xs) - min(xs)
### END SOLUTION"""
SLIDERS = """def say(a=7, b="x"):
    print(f"<{a} and {b}>")
plots.slider(say, a=(0, 100, 1), b=["x", "y's"])"""


def illustration(source, **metadata):
    return code(source) | {"metadata": {"tags": ["illustration"], **metadata}}


def described(words):
    return markdown(
        f"<details><summary>Description of the figure</summary>\n\n{words}\n\n</details>"
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Two lessons and a quiz that are released, and a lesson that is not.

    The site is built open, and kept as open/. Then it is built closed, over the open one.
    """
    room = Classroom.make(tmp_path_factory.mktemp("site") / "course")
    shutil.copy(ROOT / "source" / PS1 / "quiz_1.ipynb", room.root / "source" / PS1)
    source = room.root / "source"
    (source / PS1 / "img").mkdir()
    for name in ("our logo.png", f"{PS1}/img/my pic.png"):
        Image.new("RGB", (8, 8)).save(source / name)
    for name in ("syllabus.txt", "unlinked.txt"):
        (source / name).write_text(name)
    (source / "welcome.md").write_text(WELCOME)
    with room.editing(BAYES) as notebook:
        notebook["cells"][0]["source"] = "# Bayes' <b>rule</b>"
        reference = notebook | {"cells": [markdown(REFERENCE)]}
        (room.root / "source" / "reference.ipynb").write_text(json.dumps(reference))
        (slider,) = (c for c in notebook["cells"] if "plots.slider" in "".join(c["source"]))
        slider["metadata"]["site_stops"] = {"detected": [1.0], "false_alarms": [0.01, 0.05]}
        notebook["cells"] += [
            markdown(PICTURES),
            labelled(code(UNDECLARED), "undeclared", solution=True),
            illustration("print('Yours:', secret_total)"),
            illustration("[][0]", tags=["illustration", "raises-exception"]),
            markdown("## An odd heading\n\nSee [the reference](reference.ipynb) on zebras."),
            markdown('Read on. <span class="not-on-site">Press the *omitted* key.</span>'),
            illustration("print('harm' + 'less')"),
            illustration("import sys; print('on' + 'stderr', file=sys.stderr)"),
            illustration(SLIDERS),
            illustration("plt.plot([0, 1]); plt.show()"),
            described('A "rising" line,\nwith 0 < 1.'),
            illustration("print('omitted')", tags=["illustration", "not-on-site"]),
        ]
    room.configure('c.Content.shared_files = ["source/reference.ipynb"]')
    room.run("release", PS1)
    room.said_open = room.run("site", "--open", "ps1")
    shutil.copytree(room.root / "site", room.root / "open")
    room.said = room.run("site")
    return room


@pytest.fixture
def copy(built, tmp_path):
    return Classroom(shutil.copytree(built.root, tmp_path / "course"))


def all_html(site):
    return "".join(file.read_text() for file in site.rglob("*.html"))


def all_text(site):
    return re.sub("<[^>]*>", "", all_html(site)) + (site / "searchindex.js").read_text()


def test_it_reads_in_a_browser(built, page):
    site = built.root / "open"
    assert "WARNING" not in built.said + built.said_open
    assert faults_in_a_browser(page, site) == []
    with served(site) as base:
        page.goto(base)
        assert page.title() == "Odds & <101>"
        assert page.locator(".card a", has_text="6. Bayes' rule").count() == 1
        assert "The book is $40 and the notes $5, so" in page.inner_text("article")
        assert page.locator("article math").count() == 1
        assert page.locator("article img[src*=logo]").count() == 2
        assert [file.name for file in site.rglob("*.txt") if "_static" not in file.parts] == [
            "syllabus.txt"
        ]
        page.goto(f"{base}reference.html")
        assert page.locator("math mfrac").is_visible()
        expect(page.locator(".formula")).to_have_css("background-image", re.compile("gradient"))
        assert page.locator("article a", has_text="draft").count() == 0
        page.get_by_role("link", name="Rule", exact=True).click()
        page.wait_for_url(f"**/{BAYES}.html#an-odd-heading")
        assert page.get_by_alt_text('A "rising" line, with 0 < 1.').is_visible()
        first, second = page.locator(".hint p").all()[:2]
        assert not first.is_visible()
        page.click(".hint summary")
        assert first.is_visible() and not second.is_visible()
        page.goto(f"{base}search.html?q=zebras")
        assert BAYES in page.locator("ul.search a").get_attribute("href")
        page.goto(f"{base}search.html?q=bayes' rule")
        assert page.locator("ul.search a").first.get_attribute("href").endswith(f"{BAYES}.html")


def test_it_is_accessible(built, page):
    names = ["index.html", "search.html", "reference.html", f"{PS1}/{BAYES}.html"]
    files = [built.root / "open" / name for name in names]
    assert inaccessible(page, files) == []


def test_a_closed_page_is_the_blank_notebook_even_after_an_open_one(built):
    site, opened = built.root / "site", built.root / "open"
    assert leaks(built.course, site) == []
    assert leaks(built.course, opened)  # the search can find something
    text = all_text(site)
    for shown in ("harmless", "IndexError: list index", "waiting for", "not attempted yet"):
        assert shown in text
    assert text.count("before any exercise is solved") == 2  # once a lesson
    for secret in ("max(xs)", "987654", "0.1538"):
        assert secret in all_text(opened) and secret not in text
    assert "run blank: NameError" in built.said and "Open, so" not in built.said
    pictures = [file for file in site.rglob("*.png") if "_images" in file.parts]
    assert all(f"_images/{quote(file.name)}" in all_html(site) for file in pictures)
    assert list(opened.rglob("*.webp")) and not list(site.rglob("*.webp"))
    assert not list(site.rglob("*.ipynb*"))


@pytest.mark.parametrize("folder", ["site", "open"])
def test_no_page_has_a_quiz_a_hidden_test_or_what_is_marked_to_stay_off(built, folder):
    site = built.root / folder
    for secret in ("onstderr", "omitted", "quiz_", "hidden_check"):
        assert secret not in all_text(site)
    pages = {file.stem for file in site.rglob("*.html")}
    assert pages == {"index", "search", "reference", MARGINALS, BAYES}


def test_an_open_page_has_its_results_and_each_answer_behind_a_click(built, page):
    page.goto((built.root / "open" / PS1 / f"{BAYES}.html").as_uri())
    text = page.inner_text("article")
    assert "After two positives: 76.6%" in text and "waiting for" not in text
    answers = ["ill_given_positive = 0.1538", "max(xs)", "Ask for a different kind of test"]
    answers.append(built.course.exercises["ill_given_positive"].why)
    assert not any(answer in text for answer in answers)
    for fold in page.locator("summary:text-is('Answer')").all():
        fold.click()
    assert all(answer in page.inner_text("article") for answer in answers)


def test_sliders_move_by_keyboard(built, page):
    page.goto((built.root / "open" / PS1 / f"{BAYES}.html").as_uri())
    plotted, printed = page.locator(".slider").all()
    assert plotted.locator(".frame").count() == 4  # the chosen stops, and the start
    plotted.get_by_label("detected").press("ArrowRight")
    plotted.get_by_label("false_alarms").press("Home")
    shown = plotted.locator("img:visible")
    expect(shown).to_have_attribute("alt", "The plot with detected = 1.0, false_alarms = 0.01")

    assert printed.locator(".frame").count() == 48  # of 202
    expect(printed.locator("pre:visible")).to_have_text("<7 and x>")
    printed.locator("input").first.press("End")
    printed.locator("input").last.press("ArrowRight")
    expect(printed.locator("pre:visible")).to_have_text("<100 and y's>")
    expect(printed.locator("input").last).to_have_attribute("aria-valuetext", "y's")


def test_a_project_stays_blank_when_it_is_opened():
    lesson, project = material.draft(Course.open(ROOT), "project", is_open=True).notebooks
    assert lesson.worked and not project.worked


def test_the_download_is_the_release(built):
    (download,) = (built.root / "site" / "downloads").iterdir()
    assert download.read_bytes() == (built.root / "release" / f"{PS1}.zip").read_bytes()
    assert f"left out: {PS2}" in built.said
    assert (built.root / "site" / ".nojekyll").exists()


def test_a_rebuild_runs_what_is_new_and_removes_only_its_own(copy, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))  # it has a coursekit with no checks
    site = copy.root / "site"
    (site / PS1 / "mine.txt").write_text("mine")
    with copy.editing(MARGINALS) as notebook:
        notebook["cells"].append(markdown("An unreleased remark."))
    with copy.editing("07_generative_models") as notebook:  # frames are slow to draw
        notebook["cells"] = [c for c in notebook["cells"] if "slider(" not in "".join(c["source"])]
    renamed = "07_generative [v2]"
    draft = copy.path("source", "07_generative_models")
    draft.rename(draft.with_stem(renamed))
    said = copy.run("site", "--open", "ps2", "--drafts")
    assert f"their answers: {PS2}." in said
    assert "Running 1 of 4" in said and "without your edits" in said
    assert "unreleased remark" not in all_text(site)
    assert (site / PS2 / f"{renamed}.html").exists()
    assert not (site / "downloads" / f"{PS2}.zip").exists()
    assert ">Answer<" in (site / PS2 / f"{renamed}.html").read_text()
    assert "no exercise called" not in all_text(site)
    assert ">Answer<" not in all_html(site / PS1)

    assert "Running 0 of 3" in copy.run("site")
    assert not (site / PS2).exists()
    assert "07_generative" not in (site / "searchindex.js").read_text()
    assert (site / PS1 / "mine.txt").read_text() == "mine"


def test_a_dead_link_in_the_welcome_is_named(copy):
    (copy.root / "source" / "welcome.md").write_text("[Notes](notes.pdf) ![Me](me.png)")
    said = copy.run("site")
    assert "WARNING" not in said
    assert re.findall("welcome.md links to (.*), which", said) == ["me.png", "notes.pdf"]


def test_an_open_answer_has_none_of_the_courses_own_delimiters(room):
    room.configure(
        "c.ClearMarkScheme.begin_mark_scheme_delimeter = 'RUBRIC FROM'",
        "c.ClearMarkScheme.end_mark_scheme_delimeter = 'RUBRIC TO'",
    )
    with room.editing(BAYES) as notebook:
        name = written_id(notebook)
        cell(notebook, name)["source"] = "Because.\n= RUBRIC FROM =\nOne point.\n= RUBRIC TO ="
    _, bayes = material.draft(room.course, PS1, is_open=True).notebooks
    assert bayes.worked[name].split() == ["Because.", "One", "point."]


@pytest.mark.parametrize("name", [f"{MARGINALS}.ipynb", "answers.ipynb"])
def test_a_zip_that_is_not_the_release_is_refused(copy, name):
    zipped = copy.root / "release" / f"{PS1}.zip"
    with zipfile.ZipFile(zipped) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    files[f"{PS1}/{name}"] = copy.path("source", MARGINALS).read_bytes()
    with zipfile.ZipFile(zipped, "w") as archive:
        for each, content in files.items():
            archive.writestr(each, content)
    assert f"not what was released: {name}" in copy.run("site", "-o", "new", status=1)
    assert not (copy.root / "new").exists()


def test_refusals(copy, monkeypatch):
    assert "in use for something else" in copy.run("site", "-o", "exercises", status=1)
    assert "among the source" in copy.run("site", "-o", "source/web", status=1)
    assert f"Not released: {PS2}" in copy.run("site", "ps2", status=1)
    assert f"Not released: {PS2}" in copy.run("site", "--open", "ps1", "ps2", status=1)
    assert f"To open {PS2}" in copy.run("site", "ps1", "--open=ps1", "ps2", status=1)
    assert "is private" in copy.run("site", "-o", ".site-cache/web", status=1)
    with copy.editing("07_generative_models") as notebook:
        notebook["cells"][:0] = [illustration("1"), illustration("1 / 0")]
    said = copy.run("site", "ps2", "--drafts", "--open", "all", status=1)
    assert "07_generative_models.ipynb does not run: ZeroDivisionError" in said
    assert "code cell 2 (`1 / 0`)" in said and "raises-exception" in said
    with copy.editing("07_generative_models") as notebook:
        slider = "from coursekit import plots\nplots.slider(lambda a=1: 0, a=[1, 2])"
        notebook["cells"][1] = illustration(slider, site_stops={"b": [1]})
    assert "Check ['b']" in copy.run("site", "ps2", "--drafts", "--open", "all", status=1)
    monkeypatch.setattr("bayes_course.cli.site.find_spec", lambda name: None)
    assert "bayes-course[site]" in copy.run("site", status=1)


def test_a_whole_site(request):
    folder = request.config.getoption("--site")
    if not folder:
        pytest.skip("give --site=COURSE/site to check a site that you have built")
    site = Path(folder).resolve()
    page = request.getfixturevalue("page")
    faults = faults_in_a_browser(page, site) + inaccessible(page, sorted(site.rglob("*.html")))
    if 'class="answer"' not in all_html(site):  # nothing is open
        faults += leaks(Course.open(site), site)
    assert faults == []
