"""Audio and video by the image syntax."""

import tracemalloc
import wave
from io import BytesIO
from zipfile import ZipFile

from coursegen.cli import main

WEBVTT = "WEBVTT\n\n00:00.000 --> 00:09.000\n{}\n"
SUBRIP = "1\r\n00:00:00,000 --> 00:00:09,000\r\n{}\r\n"


def silence():
    buffer = BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000)
    return buffer.getvalue()


def test_a_recording_gets_its_player(site):
    for name in ("a.mp3", "my talk.MP4"):
        site.write(f"courses/c/assets/{name}", name)
    site.lesson(
        "en/a.md",
        "![](a.mp3)\n\n![A talk](my talk.MP4){width=300}\n\n![](https://example.org/b.webm?x)",
    )
    assert site.problems() == []
    body = site.page("en/a").select_one("[data-lesson-body]")
    players = body.select("[controls]")
    assert [player.name for player in players] == ["audio", "video", "video"]
    assert (players[1]["aria-label"], players[1]["width"], body.img) == ("A talk", "300", None)
    assert (site.output / players[0]["src"].replace("../", "")).read_text() == "a.mp3"


def box(kind, content):
    return (len(content) + 8).to_bytes(4) + kind + content


def test_a_film_does_not_tell_where_it_was_made(site):
    def film(tags):
        frames = b"\0\0\0\1mdat" + (26).to_bytes(8) + b"frame udta"
        track = box(b"trak", box(b"mdia", box(b"hdlr", bytes(8) + b"vide")) + tags)
        return box(b"ftyp", b"isom") + frames + box(b"moov", track + tags)

    place = box(b"\xa9xyz", b"+42.69+023.32/")
    site.write("courses/c/assets/a.MOV", film(box(b"udta", place) + box(b"meta", place)))
    site.lesson("en/a.md", "![A film](a.MOV) [Save it](a.MOV)")
    assert site.problems() == []
    [published] = site.output.glob("-/assets/*")
    assert published.read_bytes() == film(box(b"free", bytes(len(place))) * 2)


def test_subtitles_are_in_the_readers_language_even_where_the_lesson_is_not(site, page, host):
    site.write("coursegen.yaml", "languages: [en, ar, zh, bg]")
    site.write("courses/c/assets/a.wav", silence())
    site.write("courses/c/assets/a.vtt", WEBVTT.format("Hello"))
    site.write("courses/c/assets/a.ar.srt", SUBRIP.format("مرحبا"))
    site.write("courses/c/zh/a.vtt", WEBVTT.format("你好"))
    site.lesson("en/a.md", "![A greeting](a.wav)")
    site.lesson("ar/a.md", "![تحية](a.wav)")
    for lang in ("en", "zh", "bg"):
        site.lesson(f"{lang}/b.md")
    assert site.problems() == []
    url = host(site.output)
    showing = (
        "[...document.querySelector('video').textTracks].find(track => track.mode == 'showing')"
    )
    for lang, words in (("en", "Hello"), ("ar", "مرحبا"), ("zh", "你好")):
        page.goto(f"{url}{lang}/c/a/")
        assert page.wait_for_function(f"() => {showing}?.cues[0]?.text").json_value() == words
    tracks = site.page("bg/a").select("track")
    assert [(track["srclang"], track.get("default")) for track in tracks] == [
        ("en", None),
        ("ar", None),
        ("zh", None),
    ]


def test_a_package_never_holds_a_video_in_memory(site, monkeypatch):
    size = 40_000_000
    with site.write("courses/c/assets/a.mp4", b"").open("wb") as video:
        video.write(box(b"moov", b"") + b"\0\0\0\0mdat")
        video.truncate(size)
    site.lesson("en/a.md", "Text.")
    monkeypatch.chdir(site.root)
    export = ["export", "scorm", "--course", "c", "--lang", "en", "-o", "c.zip"]
    assert main(export) == 0
    site.lesson("en/a.md", '<video src="a.mp4"></video>')
    tracemalloc.start()
    statuses = [main(export), main(export)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (statuses, peak < size / 2) == ([0, 0], True)
    with ZipFile("c.zip") as package:
        assert max(entry.file_size for entry in package.infolist()) == size
