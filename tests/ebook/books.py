"""Exports books, and opens them as a reading system would."""

import posixpath
from xml.etree import ElementTree
from zipfile import ZipFile

from bs4 import BeautifulSoup

from coursegen.cli import main

OPF = {"": "http://www.idpf.org/2007/opf", "dc": "http://purl.org/dc/elements/1.1/"}


def export(site, path, *options):
    assert main(["export", "epub", str(site.root), "-o", str(path), *options]) == 0
    return Ebook(path)


class Ebook:
    """`documents` are by name, in reading order."""

    def __init__(self, path):
        self.path = path
        with ZipFile(path) as archive:
            self.files = {
                posixpath.relpath(name, "EPUB"): archive.read(name) for name in archive.namelist()
            }
        self.package = ElementTree.fromstring(self.files["coursegen.opf"])
        names = {item.get("id"): item.get("href") for item in self.package.iterfind(".//item", OPF)}
        order = [names[item.get("idref")] for item in self.package.iterfind(".//itemref", OPF)]
        self.documents = {
            name: BeautifulSoup(self.files[name].decode().partition("?>")[2], "html.parser")
            for name in order
        }

    def titled(self, title):
        """The first document whose title ends so."""
        return next(each for each in self.documents.values() if each.title.text.endswith(title))

    def follow(self, link):
        name, _, anchor = link["href"].partition("#")
        return self.documents[name].find(id=anchor)

    def facts(self, name):
        path = name if name.startswith("dc:") else f"meta[@property='{name}']"
        return [each.text for each in self.package.iterfind(f"metadata/{path}", OPF)]


def words(element):
    return " ".join(element.text.split())
