"""Someone who uses a site through WebDriver. Each step waits until it can be taken."""

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120  # seconds; only a failure waits this long
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
# Only Chromium's window can be this narrow, so a phone is a frame.
PHONE_PAGE = """<!doctype html><body style="margin: 0">
<iframe style="display: block; width: 360px; height: 640px; border: 0"></iframe>"""


class Visitor:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, path):
        self.driver.get(self.url + path)

    def open_on_phone(self, path):
        self.open("phone.html")
        self.script("document.querySelector('iframe').src = arguments[0]", path)
        self.until(lambda: self.script("return frames[0].document.querySelector('main') !== null"))
        self.enter_frame()
        self.until(lambda: self.script("return document.readyState") == "complete")

    def enter_frame(self, selector="iframe"):
        self.driver.switch_to.frame(self.find(selector))

    def script(self, body, *arguments):
        return self.driver.execute_script(body, *arguments)

    def until(self, condition, wanted="the condition"):
        wait = WebDriverWait(self.driver, PATIENCE, 0.03, ignored_exceptions=NOT_YET)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            shown = self.script("return document.body.innerText")
            raise AssertionError(f"Waited in vain for {wanted}. The page says:\n{shown}") from None

    def shown(self, selector, text=""):
        """The elements that are displayed now, and hold the text."""
        return self.script(
            """return [...document.querySelectorAll(arguments[0])].filter(
                (each) => each.getClientRects().length && each.innerText?.includes(arguments[1]) !== false)""",
            selector,
            text,
        )

    def find(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"{selector} {text!r}")[0]

    def wait_until_gone(self, selector):
        self.until(lambda: not self.shown(selector), f"{selector} to go")

    def click(self, selector, text=""):
        def attempt():
            element = self.find(selector, text)
            self.script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.until(attempt, f"a click on {selector} {text!r}")

    def type(self, selector, text):
        self.click(selector)
        self.find(selector).send_keys(text)

    def press(self, key):
        ActionChains(self.driver).send_keys(getattr(Keys, key, key)).perform()

    def style(self, selector, name):
        return self.script(
            "return getComputedStyle(arguments[0]).getPropertyValue(arguments[1])",
            self.driver.find_element(By.CSS_SELECTOR, selector),
            name,
        )

    def box(self, selector):
        return self.script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
        )

    def answer(self, question, option):
        self.click(f"[data-question={question}] label", option)
        self.click(f"[data-question={question}] [data-action=check]")
        self.find(f"[data-question={question}][data-state]")

    def write_code(self, code, language):
        """Pasted, since the editor would close the brackets of typed code."""
        area = f"[data-exercise] textarea[data-code={language}]"
        self.script(
            """const area = document.querySelector(arguments[0]);
            area.value = arguments[1];
            area.dispatchEvent(new Event("input", {bubbles: true}));""",
            area,
            code,
        )

    def start(self, action):
        self.script("document.querySelector('[data-exercise] [data-status]').replaceChildren()")
        self.click(f"[data-exercise] [data-action={action}]")

    def outcome(self):
        """What the exercise says, once it has finished."""
        return self.find("[data-exercise]:not([data-running]) [data-status]:not(:empty)").text

    def check(self):
        self.start("check")
        return self.outcome()

    def run(self, code, language):
        """Returns the output."""
        self.write_code(code, language)
        self.start("run")
        self.outcome()
        return self.script(
            "return document.querySelector('[data-exercise] [data-output]').innerText.trim()"
        )
