import re

import pytest
from playwright.sync_api import expect

from course_utils import explore
from course_utils.commands.site.build import build_site
from course_utils.explore.engine.layers import compact
from course_utils.resources import lessons


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "mine.txt").write_text("mine")
    return build_site(folder).parent


def visit(browser, path, **options):
    page = browser.new_page(**options)
    page.requested, page.errors = [], []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("pageerror", lambda error: page.errors.append(error))
    page.goto(path.as_uri())
    return page


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_page_on_a_phone(site, browser, lesson):
    page = visit(browser, site / f"{lesson.stem}.html", viewport={"width": 375, "height": 667})
    for explorer in page.locator(".explorer").all():
        slider, picture = explorer.locator("input").first, explorer.locator(".moving")
        expect(slider).to_be_enabled()
        slider.press("Home")
        before = picture.inner_html()
        slider.press("End")
        assert picture.inner_html() != before
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert not page.errors
    files = {url for url in page.requested if not url.startswith("data:")}
    assert all(url.startswith(site.as_uri()) for url in files)
    assert sum((site / url.rpartition("/")[2]).stat().st_size for url in files) < 5e6
    prose = page.evaluate(
        "[...document.querySelectorAll('main p, main li, main td')].map(p => p.textContent).join()"
    )
    assert not re.search(r"\$|\\[a-zA-Z]", prose)  # all the mathematics was understood
    for link in page.locator("a[href]").all():
        assert (site / link.get_attribute("href").partition("#")[0]).exists()
    assert not page.locator("details[open]").count()
    page.close()


def shapes(svg):
    return re.findall(r' d="([^"]*)"', svg)


def test_the_page_shows_the_live_explorers_frame(site, browser):
    page = visit(browser, site / "06_ridge.html")
    figure, live = page.locator(".explorer").first, explore.ridge()
    assert figure.locator("[name=degree]").get_attribute("max") == "25"
    for name, position in [("lam", 15), ("degree", 7), ("lam", 0)]:
        figure.locator(f"[name={name}]").fill(str(position))
        live.controls[name].value = float(figure.locator(f"[name={name}] + output").inner_text())
        assert shapes(figure.locator(".moving").inner_html()) == shapes(
            compact(live.layers.foreground())
        )
        assert figure.locator(".caption").inner_text() == live.caption
    page.get_by_role("link", name="7. The lasso").first.click()
    expect(page.get_by_text("Fixed on this page")).to_contain_text("LS w₂")


def test_text_and_figures_need_no_script(site, browser):
    page = visit(browser, site / "06_ridge.html", java_script_enabled=False)
    expect(page.locator("math").first).to_be_visible()
    expect(page.locator(".moving svg").first).to_be_visible()


def test_only_its_own_files_are_overwritten(site):
    first = lessons()[:1]
    index = (site / "index.html").read_bytes()
    build_site(site, first)
    assert (site / "mine.txt").read_text() == "mine"
    (site / "index.html").write_text("edited")
    with pytest.raises(ValueError, match="index.html was not made by this command"):
        build_site(site, first)
    assert (site / "index.html").read_text() == "edited"
    (site / "index.html").write_bytes(index)


def test_one_explorer_alone(browser, tmp_path):
    explore.many_fits().save(tmp_path / "alone.html")
    page = visit(browser, tmp_path / "alone.html")
    page.locator("input").fill("2")
    expect(page.locator(".caption")).to_contain_text("Bias² 0.00")
    assert [url for url in page.requested if not url.startswith("data:")] == [page.url]


def test_compacting_keeps_every_drawing_command():
    svg = explore.ridge_disc().layers.background
    for before, after in zip(shapes(svg), shapes(compact(svg)), strict=True):
        assert re.findall("[A-Za-z]", before) == re.findall("[A-Za-z]", after)
        numbers = [list(map(float, re.findall(r"-?[\d.]+", path))) for path in (before, after)]
        assert numbers[1] == pytest.approx(numbers[0], abs=0.1)
