"""The course in a real JupyterLab, in a real browser."""

import urllib.error
import urllib.request

import lab
import nbformat
import pytest
from playwright.sync_api import expect

from course_utils.resources import lessons

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with lab.jupyter_lab(tmp_path_factory.mktemp("course")) as running:
        yield running


def drag_to_the_right_end(page, explorer):
    handle, track = (
        explorer.locator(part).first.bounding_box() for part in (".noUi-handle", ".noUi-base")
    )
    page.mouse.move(handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 30, handle["y"], steps=30)
    page.mouse.up()


def test_it_opens_on_the_first_lesson_and_needs_its_token(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server.address}/api/contents")
    assert (
        "/lab/tree/00_start_here.ipynb"
        in direct.open(f"{server.address}/?token={server.token}").url
    )


def test_dragging_and_the_keyboard(server, browser):
    page = server.open(browser, "06_ridge.ipynb")
    expect(page.locator(".jp-OutputArea img").nth(1)).to_be_attached()  # the saved picture
    lab.run_all(page)
    explorer = page.locator(".course-explorer").first
    explorer.scroll_into_view_if_needed()
    expect(explorer).to_contain_text("degrees of freedom 11.8")
    before = explorer.locator("svg").last.inner_html()
    explorer.evaluate("""(box) => {
        window.states = new Set();
        const state = () => `${box.querySelectorAll("svg").length} ${box.offsetHeight}`;
        new MutationObserver(() => states.add(state()))
            .observe(box, { childList: true, subtree: true });
    }""")

    drag_to_the_right_end(page, explorer)
    expect(explorer).to_contain_text("degrees of freedom 1.0")
    assert explorer.locator("svg").last.inner_html() != before
    assert [state[0] for state in page.evaluate("[...states]")] == ["2"]  # never blank, one height
    back, front = (layer.bounding_box() for layer in explorer.locator("svg").all())
    assert back == front

    explorer.locator(".noUi-handle").first.press("Home")
    expect(explorer).to_contain_text("degrees of freedom 15.0")
    explorer.locator(".noUi-handle").last.press("ArrowLeft")
    expect(explorer).to_contain_text("degrees of freedom 14.0")
    lab.close(page)


def test_uploading_a_table(server, browser, tmp_path):
    rows = [f"{k};{k % 7},5;{'ab'[k % 2]};{3 * (k % 7) + k % 3}" for k in range(40)]
    (tmp_path / "mine.csv").write_text("\n".join(["id;$a$ <b>;kind;Rent", *rows]))
    page = server.open(browser, "11_your_own_data.ipynb")
    lab.run_all(page)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Your table").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(page.get_by_text("Now choose the column")).to_be_visible()
    page.locator(".widget-dropdown select").select_option(label="Rent")
    results = page.locator(".widget-output")
    expect(results).to_contain_text("30 training rows, 10 test rows")
    expect(results.get_by_role("cell", name="$a$ <b>", exact=True).first).to_be_visible()
    expect(results.locator(".course-explorer")).to_contain_text("Largest weights: $a$ <b>")
    lab.close(page)


SHOWN = """() => {
    const cells = [...document.querySelectorAll(".jp-Cell")];
    const shown = cells.filter((cell) => cell.matches(".jp-deck-mod-visible"));
    const boxes = shown.map((cell) => cell.getBoundingClientRect());
    const scrollers = ".jp-RenderedMarkdown, .cm-scroller, .jp-OutputArea-output";
    const parts = shown.flatMap((cell) => [...cell.querySelectorAll(scrollers)]);
    return {
        cells: shown.map((cell) => cells.indexOf(cell)),
        top: Math.min(...boxes.map((box) => box.top)),
        bottom: Math.max(...boxes.map((box) => box.bottom)),
        wide: parts.filter((p) => p.scrollWidth > p.clientWidth + 2).map((p) => p.innerText),
        errors: shown.flatMap((cell) => [...cell.querySelectorAll("mjx-merror")]).length,
    };
}"""


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_slide_fits_and_sliders_work_in_the_show(server, browser, lesson):
    kinds = [
        c.metadata.get("slideshow", {}).get("slide_type") for c in nbformat.read(lesson, 4).cells
    ]
    assert "-" not in kinds
    page = server.open(browser, lesson.name, 1280, 720)
    lab.run_all(page)
    lab.start_show(page)
    seen, dragged = set(), False
    for _ in range(len(kinds) - kinds.count("skip")):  # the space bar moves on by one cell
        page.wait_for_timeout(120)
        slide = page.evaluate(SHOWN)
        assert 0 <= slide["top"] < slide["bottom"] <= 720, slide
        assert not slide["wide"] and not slide["errors"], slide
        seen.update(slide["cells"])
        explorer = page.locator(".jp-deck-mod-visible .course-explorer")
        if explorer.count() and not dragged:
            before, dragged = explorer.locator("svg").last.inner_html(), True
            drag_to_the_right_end(page, explorer)
            expect(explorer.locator("svg").last).not_to_have_js_property("innerHTML", before)
        page.keyboard.press("Space")
    assert dragged
    assert seen == {i for i, kind in enumerate(kinds) if kind != "skip"}
    lab.close(page)
