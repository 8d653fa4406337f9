"""An import that cannot start names the cause."""

import os
import sys

import pytest


def test_a_damaged_notebook_is_named_with_its_fault(site):
    site.write("../old/one.ipynb", '{"cells": [],}')
    result = site.run("import", "../old")
    assert result.returncode == 2
    assert "one.ipynb:1: Not a notebook" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are Unicode")
def test_a_locale_that_cannot_spell_the_course_is_named(site):
    site.write("../old/mkdocs.yml", "site_name: Thé\n")
    site.write("../old/docs/index.md", "# Tea\n")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = site.run("import", "../old", env=os.environ | ascii_only)
    assert result.returncode == 2
    assert "PYTHONUTF8=1" in result.stderr


def test_a_course_does_not_take_a_pages_address(site):
    site.lesson("en/a.md")
    site.write("pages/en/about.md", "# About\n")
    site.write("../old/mkdocs.yml", "site_name: About\n")
    site.write("../old/docs/index.md", "# Tea\n")
    assert site.run("import", "../old").returncode == 0
    assert site.problems() == []
