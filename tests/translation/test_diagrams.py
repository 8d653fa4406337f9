"""The words of diagrams and drawings, in PO files."""

import re

import pytest

# Each diagram, and its labels in the order in which they are offered.
DIAGRAMS = {
    """---
title: Head
---
flowchart TD
  accTitle: Name
  %% a remark
  A[Heat it] -->|hot| B{"Boils (yet)?"}
  B -- no --> A & Bare
  B -. maybe .-> C([Wait]):::calm ==> D[/Log/]
  E@{ shape: cyl, label: "Store" } o--o Bare; F((Stop)) --- G>Flag]
  subgraph Lab
    direction LR
    H{{"`Mix`"}}
  end
  subgraph two [Home]
    I[[Sub]]
  end
  Lab --> two""": "Head/Name/Heat it/hot/Boils (yet)?/no/Bare/maybe/Wait/Log/Store/Stop/Flag/Lab/Mix/Home/Sub",
    """sequenceDiagram
  actor P as Pupil
  participant Tutor
  P->>+Tutor: Why: so?
  loop Daily
    Tutor-->>-Book: Look #35;1
  end
  Note over P,Book: Aside""": "Pupil/Tutor/Book/Why: so?/Daily/Look #1/Aside",
    """stateDiagram-v2
  [*] --> Ice
  Ice --> Water: melts
  state "Steam" as G
  state fork <<choice>>
  Water --> fork
  fork --> G
  state Cloud {
    Drop --> Hail
  }
  note right of G
    Scalds
  end note""": "Ice/Water/Steam/Cloud/Drop/Hail/melts/Scalds",
    'classDiagram\n  Cat --|> Pet : is a\n  Cat : +int age\n  note for Cat "Purrs"': "is a/Purrs",
    "erDiagram\n  CAT ||--o{ TOY : owns": "owns",
    'pie title Air\n  "Nitrogen" : 78\n  "Oxygen" : 21': "Air/Nitrogen/Oxygen",
    "gantt\n  title Plan\n  dateFormat YYYY-MM-DD\n  section Spring\n  Sow :a, 2024-03-01, 9d": "Plan/Spring/Sow",
    "timeline\n  title Atoms\n  Early : Dalton : Weights": "Atoms/Early/Dalton/Weights",
    "mindmap\n  root((Matter))\n    Solids\n    g[Gases]": "Matter/Solids/Gases",
}
LABELS = [label for labels in DIAGRAMS.values() for label in labels.split("/")]
LESSON = "\n\n".join(f"```mermaid\n{diagram}\n```" for diagram in DIAGRAMS)
SYNTAX = 'section x"] --> Z[y; direction LR %% <b>|:{(`#35;$$'
STRUCTURE = ".node, .cluster, .edgePaths > path, .actor-line, .messageText, .pieCircle, rect.task, .timeline-node"


def drawings(site, lang):
    return site.page(f"{lang}/a").select("svg.drawing")


def letters(text):
    return re.sub(r"[\s\u202b\u202c\u2066-\u2069]", "", text)


@pytest.mark.slow
@pytest.mark.parametrize("added", ["ماء 水", SYNTAX])
def test_every_label_is_translated_and_no_message_changes_the_diagram(i18n, added):
    i18n.site.lesson("en/a.md", LESSON)
    assert list(i18n.export("ar")) == ["Title", *LABELS]
    wanted = {label: f"{added} {number}." for number, label in enumerate(LABELS)}
    i18n.fill({"Title": "عنوان"} | wanted)
    i18n.succeed("import", "work.po")
    assert i18n.site.problems() == []
    assert i18n.states()["ar/a"] == "current"
    exported = i18n.export("ar")
    assert [exported[label] for label in LABELS] == [(text, False) for text in wanted.values()]
    both = zip(drawings(i18n.site, "en"), drawings(i18n.site, "ar"), DIAGRAMS.values(), strict=True)
    for source, translation, labels in both:
        assert len(translation.select(STRUCTURE)) == len(source.select(STRUCTURE)) > 0
        for label in labels.split("/"):
            assert letters(wanted[label]) in letters(translation.text), label


def test_names_stay_in_order_when_only_some_are_translated_within_a_quote(i18n):
    i18n.site.lesson("en/a.md", "> ```mermaid\n> sequenceDiagram\n>   Sun->>Leaf: Light\n> ```")
    i18n.export("zh")
    i18n.fill({"Leaf": "叶"})
    i18n.succeed("import", "work.po")
    assert i18n.export("zh")["Leaf"] == ("叶", False)
    assert i18n.site.problems() == []
    actors = drawings(i18n.site, "zh")[0].select("text.actor")
    assert [actor.text for actor in sorted(actors, key=lambda text: float(text["x"]))] == [
        "Sun",
        "叶",
    ]


def test_a_new_arrow_in_the_source_reaches_the_translation(i18n):
    i18n.site.lesson("en/a.md", "```mermaid\nflowchart LR\n  Rain --> B[Sea]\n```")
    i18n.export("zh")
    i18n.fill({"Title": "题", "Rain": "雨", "Sea": "海"})
    i18n.succeed("import", "work.po")
    i18n.edit("en/a.md", "B[Sea]", "B[Sea]\n  B --> Rain")
    assert i18n.states()["zh/a"] != "current"
    i18n.export("zh")
    i18n.succeed("import", "work.po")
    assert 'Rain["雨"] --> B["海"]\n  B --> Rain\n' in i18n.read("zh/a.md")


def test_what_a_drawing_never_shows_is_not_offered(i18n):
    drawing = """<svg xmlns="http://www.w3.org/2000/svg" content="&lt;mxCell value=&quot;Old&quot;/&gt;">
    <switch><foreignObject><div xmlns="http://www.w3.org/1999/xhtml">Cell wall</div></foreignObject><text>Cell w...</text></switch>
    <switch><g requiredFeatures="x"/><a href="https://example.org/"><text>Text is not SVG</text></a></switch></svg>"""
    i18n.site.write("courses/c/assets/cell.svg", drawing)
    i18n.site.lesson("en/a.md", "![A cell](cell.svg)")
    assert set(i18n.export("zh")) == {"Title", "A cell", "Cell wall"}
