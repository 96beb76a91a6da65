"""The main paths in Firefox, driven over its own Marionette protocol."""

import pytest
from marionette_driver import Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from page.steps import linked


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        passing = (NoSuchElementException, StaleElementException)
        return Wait(self.driver, 60, ignored_exceptions=passing).until(lambda _: condition())

    def find(self, path):
        return self.driver.find_element("xpath", path)

    def see(self, path):
        self.until(lambda: self.find(path).is_displayed())

    def click(self, path):
        self.until(lambda: self.find(path).click() or True)

    def type(self, *keys):
        self.driver.get_active_element().send_keys(*keys)

    def see_text(self, text):
        self.until(lambda: self.find("//textarea").get_property("value") == text)


@pytest.fixture(scope="module")
def driver(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    path = program("firefox-esr", "firefox")
    driver = Marionette(bin=path, headless=True, port=0, workspace=str(folder), gecko_log="-")
    driver.start_session({"strictFileInteractability": False})
    yield driver
    driver.quit(in_app=False)


@pytest.fixture
def firefox(driver, dictionary, url, author):
    driver.navigate("about:blank")
    driver.navigate(f"{url}/#token={dictionary.add_token(author, 'editor')}")
    firefox = Firefox(driver)
    firefox.see("//*[@id='terms']//a")
    return firefox


def test_browsing_editing_and_undoing(firefox, dictionary):
    dictionary.add_clique(["fox", "vixen", "reynard"])
    dictionary.add_clique(["fox", "baffle", "puzzle"])

    firefox.type("foxes", Keys.ENTER)
    firefox.click("//li[.//a[.='baffle']]//button[.='Subtract']")
    firefox.see("//button[.='Restore']")
    firefox.driver.go_back()
    firefox.see("//*[@id='map']//*[@data-term='baffle']")

    firefox.click("//button[.='Edit']")
    firefox.click("//input[@aria-label='Add a synonym']")
    firefox.type("tod", Keys.ENTER)
    firefox.click("//*[@id='desk']//button[.='tod']")
    firefox.click("//button[.='Remove link']")
    firefox.see("//*[@id='toast'][contains(., 'Removed')]")
    firefox.click("//*[@id='undo']")
    firefox.see("//*[@id='desk']//button[.='tod']")
    assert linked(dictionary, "fox")["tod"] == "synonym"

    dictionary.add_antonym("fox", "hound")
    firefox.see("//*[@id='desk']//button[.='hound']")
    firefox.click("//button[.='Done']")
    firefox.click("//a[.='History']")
    firefox.click("//summary[contains(., 'hound')]")
    firefox.see("//*[@class='added'][contains(., 'is the opposite of')]")


def test_writing(firefox):
    firefox.click("//a[.='Write']")
    firefox.click("//textarea")

    firefox.type("A house is vast")
    firefox.see("//*[@id='offers']//button[.='huge']")
    firefox.type(*[Keys.ARROW_LEFT] * 10)
    firefox.see("//mark[.='house']")
    firefox.click("//*[@id='offers']//button[.='home']")
    firefox.see_text("A home is vast")
    firefox.type(Keys.CONTROL, "z")
    firefox.type("boat")
    firefox.see_text("A houseboat is vast")

    firefox.driver.refresh()
    firefox.see_text("A houseboat is vast")


def test_importing(firefox, dictionary, tmp_path):
    (tmp_path / "birds.txt").write_text("peewit, lapwing\n")
    firefox.click("//a[.='Files']")
    firefox.see("//button[.='Choose a file']")

    firefox.find("//input[@type='file']").send_keys(str(tmp_path / "birds.txt"))
    firefox.see("//*[@class='added'][contains(., 'lapwing')]")
    firefox.click("//button[.='Import']")

    firefox.see("//*[@id='sources'][contains(., 'birds.txt')]")
    assert linked(dictionary, "peewit") == {"lapwing": "synonym"}
