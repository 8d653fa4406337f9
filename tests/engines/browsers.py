"""Starts each browser through WebDriver. One that is not installed skips its tests."""

import glob
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from selenium import webdriver

CURRENT = ["chromium", "firefox", "webkit"]
OLDEST = "firefox-115"
LONGEST_COMMAND = 100  # seconds; WebKit's and Firefox's clients have no limit of their own


def program(*names):
    """On the PATH, or where tests/install-tools puts what Debian lacks."""
    folders = [os.environ["PATH"], f"{sys.prefix}/geckodriver/bin"]
    for name in names:
        if path := shutil.which(name, path=os.pathsep.join(folders)):
            return path
    pytest.skip(f"{names[0]} is not installed")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program(os.environ.get("CHROMIUM", "chromium"), "chromium-browser")
    for flag in (
        "--headless",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        # As on many phones, where a sandboxed frame shares the page's thread.
        "--disable-site-isolation-trials",
        "--disable-features=IsolateSandboxedIframes",
    ):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(path):
    options = webdriver.FirefoxOptions()
    options.binary_location = path
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("fission.autostart", False)  # as on a phone
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def virtual_screen():
    """Yields a value for DISPLAY. WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    # The newest, since the driver cannot click in an older one that lies beside it.
    installed = sorted(glob.glob("/usr/lib/*/webkit*/MiniBrowser"), reverse=True)
    options.binary_location = program("MiniBrowser", *installed)
    options.add_argument("--automation")
    # With WEBKIT_DISABLE_COMPOSITING_MODE set, a screenshot can wait for ever.
    environment = os.environ | {"DISPLAY": display}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


@contextmanager
def started(engine):
    if engine == "webkit":
        with virtual_screen() as display, webkit(display) as driver:
            yield driver
    elif engine == "chromium":
        with chromium() as driver:
            yield driver
    elif engine == "firefox":
        with firefox(program("firefox-esr", "firefox")) as driver:
            yield driver
    else:
        with firefox(program(f"{sys.prefix}/{OLDEST}/bin/FirefoxApp/firefox")) as driver:
            yield driver


class Browsers:
    """Starts each browser when it is first needed, and again if it has stopped answering."""

    def __init__(self):
        self.drivers = {}
        self.stack = ExitStack()

    def driver(self, engine):
        if engine not in self.drivers:
            driver = self.stack.enter_context(started(engine))
            driver.command_executor.client_config.timeout = LONGEST_COMMAND
            driver.set_window_size(1100, 900)
            self.drivers[engine] = driver
        return self.drivers[engine]

    def leave_page(self, engine):
        try:
            self.drivers[engine].get("about:blank")
        except BaseException:
            self._kill(engine)
            raise

    def _kill(self, engine):
        service = psutil.Process(self.drivers.pop(engine).service.process.pid)
        for process in service.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def close(self):
        self.stack.close()
