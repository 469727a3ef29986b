import re

import lab
import pytest
from playwright.sync_api import expect

from course_utils import explore
from course_utils.commands.site.build import build_site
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
    recordings = page.locator(".course-recording")
    expect(page.locator(".course-explorer.ex-narrow")).to_have_count(recordings.count())
    for explorer in recordings.all():
        slider, picture = explorer.locator("input").first, explorer.locator(".ex-figure")
        assert explorer.evaluate("(box) => box.scrollWidth <= box.clientWidth + 8")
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
    for item in page.locator("main li").all():  # an item that scrolls clips its own bullet
        expect(item).to_have_css("overflow-x", "visible")
    page.close()


def shapes(svg):
    return re.findall(r' d="([^"]*)"', svg)


def test_the_page_shows_the_live_explorers_frame(site, browser):
    page = visit(browser, site / "06_ridge.html")
    figure, live = page.locator(".course-explorer").first, explore.ridge()
    expect(figure.locator("[data-name=degree] input")).to_have_attribute("max", "25")
    for name, position in [("lam", 15), ("degree", 7), ("lam", 0)]:
        figure.locator(f"[data-name={name}] input").fill(str(position))
        live.controls[name].value = float(figure.locator(f"[data-name={name}] output").inner_text())
        shown = figure.locator(".ex-panel").evaluate_all("(all) => all.map((p) => p.innerHTML)")
        assert list(map(shapes, shown)) == [shapes(part["svg"]) for part in live.frame["parts"]]
        assert figure.locator(".ex-caption").inner_text() == live.caption
    lab.drag(page, figure.locator(".ex-knob"), 400, 0)
    expect(figure).to_contain_text("degrees of freedom 1.0")
    page.get_by_role("link", name="7. The lasso").first.click()
    expect(page.get_by_text("Fixed on this page").nth(1)).to_contain_text("LS w₂")


def test_text_and_figures_need_no_script(site, browser):
    page = visit(browser, site / "06_ridge.html", java_script_enabled=False)
    expect(page.locator("math").first).to_be_visible()
    expect(page.locator(".course-recording svg").first).to_be_visible()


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
    explore.many_fits().save(tmp_path / "bias_and_variance.html")
    page = visit(browser, tmp_path / "bias_and_variance.html")
    page.locator("input").fill("2")
    expect(page.locator(".ex-caption")).to_contain_text("Bias² 0.00")
    assert page.title() == page.locator("h1").inner_text() == "Bias and variance"
    assert [url for url in page.requested if not url.startswith("data:")] == [page.url]


def test_a_saved_handle_moves_on_a_grid_and_words_stay_text(browser, tmp_path):
    figure, (ax,) = explore.panels()
    ax.set(xlim=(0, 10), ylim=(0, 10))
    (dot,) = ax.plot([], [], "o")

    def update(p):
        dot.set_data([p[0]], [p[1]])
        return f"</script><b>{p}"

    explorer = explore.Explorer(figure, update, [dot], p=explore.handle(ax, "<i>", 5, 5))
    explorer.save(tmp_path / "handle.html", title="<u>Mine")
    page = visit(browser, tmp_path / "handle.html")
    lab.drag(page, page.get_by_role("slider", name="<i>"), 600, -300)
    expect(page.locator(".ex-caption")).to_have_text("</script><b>(10.0, 10.0)")
    assert page.title() == "<u>Mine" and not page.locator("b, i, u").count()
