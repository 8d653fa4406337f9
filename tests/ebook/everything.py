"""The theme's gallery, with all that a book treats specially, and with HTML as sloppy as can be."""

import random
import shutil
from base64 import b64encode
from io import BytesIO

from harness import REPOSITORY, SiteFolder, png
from PIL import Image
from questions.each_kind import ARABIC, ENGLISH

from coursegen.markup import allowlist

BASE_URL = "https://example.org/school/"
EXERCISES = [
    {"id": "sum", "kind": "python", "prompt": "Add.", "files": ["data.csv"], "starter": "total = 0", "solution": "total = 17", "checks": [{"id": "a", "test": "total == 17"}], "hints": ["Count."]},
    {"id": "rows", "kind": "sql", "prompt": "Select.", "files": ["data.csv"], "solution": "SELECT * FROM data"},
    {"id": "tea", "kind": "order", "prompt": "Make tea.", "items": ["Boil", "Pour", "Wait"]},
    {"id": "bug", "kind": "spot-bug", "prompt": "Where?", "code": "a = 1\nb = a +", "bugLines": [2]},
    {"id": "gap", "kind": "fill", "prompt": "Steep.", "template": "steep({{0}})", "blanks": [{"answers": ["3"]}]},
    {"id": "pick", "kind": "choice", "prompt": "Which?", "options": ["list", "tuple"], "correct": ["list"]},
]  # fmt: skip

MEDIA = f"""
![A photo](photo.jpg) ![A clear square](clear.webp) ![A blink](blink.gif) ![A dot](data:image/png;base64,{b64encode(png()).decode()})

![Elsewhere](https://example.com/far.png) ![Damaged](data:image/png;base64,AAAA) ![Lost](lost.png)

[![Open in a notebook](https://example.com/badge.svg)](https://example.com/notebook) [![Small](photo.jpg)](photo.jpg)

![A song](song.mp3)

<video src="https://example.com/talk.webm" poster="photo.jpg" title="A talk"></video>
<iframe src="https://www.youtube-nocookie.com/embed/abcdefghijk" title="A film"></iframe>

Get [the data](data.csv), see [the code](elements.md#code), [a place](#مكان), [the course](course:c), [another](course:solo/one),
[a term](term:zest), [the root](/about), [a host](https://مثال.example/é#a#b) and [no host](https://a_b..c/).

## مكان

<details><summary>More</summary>Unfolded.</details>

```python numbers=9 highlight=2
def f():
    return 1
```

```mermaid title="A flow"
flowchart LR
  A[Heat] --> B[Cool]
```

```mermaid title="States"
stateDiagram-v2
  Ice --> Water: melts
```

:::figure Styled
<svg viewBox="0 0 90 30"><style>#a{{fill:var(--color-accent)}} rect{{fill:red;stroke:blue!important}} text{{direction:rtl}}</style><rect id="a" width="9" height="9" style="stroke:green"/><text y="20">Hi</text><pattern id="1:b"/><path style="fill:url(#1:b)"/><use href="#gone"/><circle fill="url(#gone)"/></svg>
:::

A half is $\\frac{{1}}{{2}}$, and $\\color{{red}} x^2$ is red.
"""

SLOPPY = """
<b><p>w1</p><ul>w2<ul><li value=x>w3</li></ul></ul></b> <li>w4</li> <h2>w5<div>w6</div></h2>
<dl><dd>w7</dd><dt>w8</dt></dl> <figure>w9<figcaption>w10</figcaption>w11</figure> <rt>w12</rt>
<table><tfoot><tr><td colspan=0 headers=none>w13</tfoot><thead><tr><th scope=up>w14</thead><caption>w15</caption></table>
<a href="https://example.org/"><table><tr><td><a href="#x">w16</a></table></a> <bdo>w17</bdo> <time>w18</time>
<span lang="en_US" aria-labelledby=none role=listitem style="direction:rtl;color:red">w19 &#1; &#11;</span>
<math><mfrac><mi>w20</mi></mfrac>w21<mtd>w22</mtd><mo stretchy=maybe>w23</mo></math>
"""


def tag_soup(seed, count):
    """Any tags that content may have, nested anyhow, with any attributes. Its words are w1, w2 and so on."""
    chance = random.Random(seed)
    html = sorted(allowlist.ATTRIBUTES.keys() - {"audio", "video", "iframe", "meter", "progress"})
    vocabularies = {
        "div": (html, lambda tag: allowlist.ATTRIBUTES[tag]),
        "math": (sorted(allowlist.MATH_TAGS), lambda tag: allowlist.MATH_ATTRIBUTES),
        "svg": (sorted(allowlist.SVG_TAGS), lambda tag: allowlist.SVG_ATTRIBUTES),
    }
    values = [
        "",
        "1",
        "0",
        "-2",
        "true",
        "rtl",
        "a b",
        "x",
        "#x",
        "url(#x)",
        "50%",
        "note",
        "color:red;;b:{",
    ]
    numbers = iter(range(1, 10**6))

    def element(root, tag, depth):
        tags, attributes_of = vocabularies[root]
        names = chance.sample(sorted(attributes_of(tag)), 4) if depth else []
        attributes = "".join(f' {name}="{chance.choice(values)}"' for name in names)
        inner = [
            element(root, chance.choice(tags), depth + 1)
            if depth < 4 and chance.random() < 0.7
            else f" w{next(numbers)} "
            for _ in range(chance.randint(0 if depth else 2, 3))
        ]
        return f"<{tag}{attributes}>{''.join(inner)}</{tag}>"

    return "\n\n".join(element(root, root, 0) for root in ("div", "div", "math", "svg") * count)


def write_site(root):
    shutil.copytree(REPOSITORY / "tests/theme/gallery", root)
    site = SiteFolder(root)
    site.write(
        "coursegen.yaml", {"baseUrl": BASE_URL, "license": "CC BY 4.0", "languages": ["en", "ar"]}
    )
    site.write("courses/c/course.yaml", {
        "title": {"en": "Salt & <pepper>", "ar": "ملح وفلفل"},
        "authors": ["Model-written"],
        "translators": ["Model-translated"],
        "sections": [
            {"id": "first", "title": "First steps", "lessons": ["elements"], "sections": [{"id": "inner", "title": "Tasks", "lessons": ["questions", "kinds"]}]},
            {"lessons": ["english-only", "media", "sloppy", "soup", "formulas"]},
        ],
    })  # fmt: skip
    site.write(
        "courses/c/en/_assessments.yaml",
        {"checkpoints": {"inner": ENGLISH[:1]}, "final": ENGLISH[1:2]},
    )
    site.write(
        "courses/c/en/_glossary.yaml",
        [{"id": name.lower(), "term": name, "definition": "A word."} for name in ("Zest", "apple")],
    )
    site.lesson("en/kinds.md", ":::exercise tea", title="Kinds", quiz=ENGLISH, exercise=EXERCISES)
    site.lesson("ar/kinds.md", ":::exercise tea", title="أنواع", quiz=ARABIC)
    site.lesson("en/media.md", MEDIA, title="Media")
    site.lesson("en/sloppy.md", SLOPPY, title="Sloppy")
    site.lesson("en/soup.md", tag_soup(seed=1, count=20), title="Soup")
    formulas = (REPOSITORY / "tests/math/formulas.txt").read_text("utf-8").splitlines()
    site.lesson("en/formulas.md", "\n\n".join(f"$${tex}$$" for tex in formulas), title="Formulas")
    _write_assets(site)
    site.accept()
    return site


def _write_assets(site):
    exif = Image.Exif()
    exif[0x010F] = "A camera's maker"
    red, blue = (Image.new("RGB", (30, 20), colour) for colour in ("red", "blue"))
    site.write("courses/c/assets/photo.jpg", _saved(red, "JPEG", exif=exif))
    site.write("courses/c/assets/clear.webp", _saved(Image.new("RGBA", (9, 9)), "WEBP"))
    site.write(
        "courses/c/assets/blink.gif", _saved(red, "GIF", save_all=True, append_images=[blue])
    )
    site.write("courses/c/assets/song.mp3", b"ID3")
    site.write("courses/c/assets/data.csv", "name,score\nA,17\n")


def _saved(picture, file_format, **options):
    buffer = BytesIO()
    picture.save(buffer, file_format, **options)
    return buffer.getvalue()
