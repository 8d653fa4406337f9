"""The font of formulas: the part of STIX Two Math that TeX's commands use.

It is the same for every site, so no edit ever changes it, and a reader fetches it once.
"""

from pathlib import Path

from coursegen.model.compiled import Asset, Recipe
from coursegen.model.digest import digest_of
from coursegen.model.paths import ASSETS

FAMILY = "Site Math"

RANGES = (
    " ~",
    "\xa0ÿ",
    "ΑΩ",
    "αω",
    "←↙",
    "𝐀𝒛",  # bold, italic and bold italic
    "𝒜𝒵",
    "𝔄𝕫",  # Fraktur and double-struck
    "𝖠𝗓",
    "𝙰𝚣",
    "𝚨𝝕",  # Greek: bold, italic and bold italic
    "𝟎𝟡",
)
SINGLES = (
    "ıȷˆˇ˘˙˚˜\u0302\u0303\u0305\u030c\u0330\u0332\u0338\u20d6\u20d7\u20db\u20dc\u20e1\u20ee\u20ef"
    "ϑϕϖϝϰϱϵ϶\u2009\u202f–—‖‘’“”†‡•…‰′″‴‵‾⁗€ℂℋℌℍℎℏℐℑℒℓℕ℘ℙℚℛℜℝℤ℧ℨℬℭℯℰℱℲℳℵℶℷℸ⅁"
    "↚↛↞↠↢↣↤↦↩↪↫↬↭↮↰↱↶↷↺↻↼↽↾↿⇀⇁⇂⇃⇄⇆⇇⇈⇉⇊⇋⇌⇍⇎⇏⇐⇑⇒⇓⇔⇕⇚⇛⇝⇠⇢"
    "∀∁∂∃∄∅∆∇∈∉∊∋∌∎∏∐∑−∓∔∖∗∘∙√∝∞∠∡∢∣∤∥∦∧∨∩∪∫∬∭∮∯∴∵∶∷∼∽≀≁≂≃≄≅≇≈≉≊≍≎≏≐≑≒≓≔≕≖≗≜≠≡≢"
    "≤≥≦≧≨≩≪≫≬≮≯≰≱≲≳≶≷≺≻≼≽≾≿⊀⊁⊂⊃⊄⊅⊆⊇⊈⊉⊊⊋⊎⊏⊐⊑⊒⊓⊔⊕⊖⊗⊘⊙⊚⊛⊝⊞⊟⊠⊡⊢⊣⊤⊥∰⥂⥄"
    "⊨⊩⊪⊬⊭⊮⊯⊲⊳⊴⊵⊶⊷⊸⊺⊻⊼⋀⋁⋂⋃⋄⋅⋆⋇⋈⋉⋊⋋⋌⋍⋎⋏⋐⋑⋒⋓⋔⋖⋗⋘⋙⋚⋛⋞⋟⋠⋡⋦⋧⋨⋩⋪⋫⋬⋭⋮⋯⋱"
    "⌈⌉⌊⌋⌜⌝⌞⌟⌢⌣⎰⎱⎴⎵⏞⏟⏠⏡■□△▴▵▶▷▽▾▿◀◁◊◯◻★♠♡♢♣♭♮♯✓⟂⟋⟍⟦⟧⟨⟩⟮⟯⟵⟶⟷⟸⟹⟺⟼"
    "⦃⦄⦵⧫⨀⨁⨂⨄⨆⨝⨿⩞⩴⩽⩾⪅⪆⪇⪈⪉⪊⪋⪌⪕⪖⪯⪰⪵⪶⪷⪸⪹⪺⫅⫆⫋⫌"
)

# Hosts may cache it for ever, so its name changes with all that it is made from.
_RECIPE_CODE = (Path(__file__).parent.parent / "recipes/math_subset.py").read_text("utf-8")
_STEM = f"{ASSETS}math.{digest_of(RANGES, SINGLES, _RECIPE_CODE)[:12]}"

# Their recipes have no source in the site.
FONT = Asset("math.woff2", f"{_STEM}.woff2", "", "", Recipe("math_font"))
LICENCE = Asset("math.txt", f"{_STEM}.txt", "", "", Recipe("math_font_licence"))
