"""The course in a real JupyterLab, in a real browser."""

import urllib.error
import urllib.request

import lab
import nbformat
import pytest
from playwright.sync_api import expect

from course_utils.resources import lessons


def test_it_opens_on_the_first_lesson_and_needs_its_token(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server.address}/api/contents")
    assert (
        "/lab/tree/00_start_here.ipynb"
        in direct.open(f"{server.address}/?token={server.token}").url
    )


def test_a_first_visit_then_saving_and_coming_back(browser, tmp_path):
    with lab.jupyter_lab(tmp_path) as server:
        page = server.open(browser, "00_start_here.ipynb", height=4000)
        expect(page.locator(".jp-OutputArea img").last).to_be_visible()
        assert set(page.locator(".jp-CodeCell .jp-InputPrompt").all_inner_texts()) == {"[ ]:"}
        lab.run_all(page)
        expect(page.locator(".course-explorer")).to_contain_text("Training error")
        assert not page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').count()
        assert not page.get_by_text("Jupyter news").count()
        pictures = page.locator(".jp-OutputArea img").count()
        lab.command(page, "docmanager:save")
        lab.close(page)
    assert nbformat.read(tmp_path / "00_start_here.ipynb", 4).cells[2].execution_count == 1

    with lab.jupyter_lab(tmp_path) as server:
        page = server.open(browser, "00_start_here.ipynb", height=4000)
        expect(page.locator(".jp-OutputArea img")).to_have_count(pictures + 1)
        assert not page.get_by_text("Error displaying widget").count()
        lab.run_all(page)
        page.get_by_role("slider", name="degree").press("Home")
        expect(page.locator(".ex-caption")).to_contain_text("A constant has no weights")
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
            figure, dragged = explorer.locator(".ex-figure"), True
            before = figure.inner_html()
            lab.drag(page, explorer.locator("[type=range]").first, 600, 0)
            expect(figure).not_to_have_js_property("innerHTML", before)
        page.keyboard.press("Space")
    assert dragged
    assert seen == {i for i, kind in enumerate(kinds) if kind != "skip"}
    lab.close(page)
