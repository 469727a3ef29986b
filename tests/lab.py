"""A real JupyterLab and a real Chromium, for the tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """The browser named by COURSE_BROWSER, or one on the PATH, or Playwright's own."""
    names = [os.environ.get("COURSE_BROWSER", ""), "chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error as error:
            raise NoBrowser("No Chromium found. Install it, or set COURSE_BROWSER.") from error
        yield browser
        browser.close()


class Lab:
    def __init__(self, address, token):
        self.address, self.token = address, token

    def open(self, browser, notebook, width=1280, height=900):
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(90_000)
        workspace = f"w{time.monotonic_ns()}"
        page.goto(f"{self.address}/lab/workspaces/{workspace}/tree/{notebook}?token={self.token}")
        wait_for_kernel(page)
        return page


def wait_until_listening(address):
    """The server prints its address a moment before it answers."""
    for _ in range(300):
        with suppress(OSError), socket.create_connection(("127.0.0.1", address.split(":")[-1])):
            return
        time.sleep(0.1)


@contextmanager
def jupyter_lab(directory):
    """Start the course in `directory` as a student would, with throwaway Jupyter settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = Path(home, "lab/user-settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        options = [
            "--no-browser", "--allow-root", "--ServerApp.ip=127.0.0.1", "--ServerApp.port=0",
            "--LabApp.expose_app_in_browser=True", "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]  # fmt: skip
        places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], home)
        log = Path(home, "log")
        with log.open("w") as output:
            server = subprocess.Popen(
                [sys.executable, "-m", "course_utils", "start", str(directory), "--", *options],
                env=os.environ | places, stdout=output, stderr=output, stdin=subprocess.DEVNULL,
            )  # fmt: skip
        try:
            for _ in range(600):
                found = re.search(r"(http://127.0.0.1:[1-9]\d*)/\S*token=(\w+)", log.read_text())
                if found or server.poll() is not None:
                    break
                time.sleep(0.1)
            assert found, log.read_text()
            wait_until_listening(found[1])
            yield Lab(*found.groups())
        finally:
            server.terminate()
            server.wait(60)


KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


def wait_for_kernel(page):
    page.wait_for_function(
        f"{KERNEL}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
    )


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)


def close(page):
    page.evaluate(f"async () => {{ await {KERNEL}?.shutdown() }}")
    page.close()


def start_show(page):
    """Go to the first cell, and start the slides."""
    page.locator(".jp-Cell").first.locator("h1").click()
    command(page, "deck:start")
    page.wait_for_timeout(1000)
