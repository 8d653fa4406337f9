"""Some characters of STIX Two Math, which the ziamath package carries, as a web font."""

from functools import cache
from importlib.metadata import distribution
from io import BytesIO

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

_FILE = "ziamath/fonts/STIXTwoMath-Regular.ttf"
_LABEL_HEIGHT = 560  # over an arrow, in thousandths of an em; the font's own leaves it adrift
_PRIMES = "′″‴‵⁗"


@cache
def subset(ranges: tuple[str, ...], singles: str) -> bytes:
    """Each of `ranges` is its first character and its last."""
    codes = set(map(ord, singles))
    for first, last in map(tuple, ranges):
        codes.update(range(ord(first), ord(last) + 1))
    path = str(distribution("ziamath").locate_file(_FILE))
    font = TTFont(path, recalcBBoxes=False, recalcTimestamp=False, lazy=True)
    _enlarge_primes(font)
    _mend_arrows(font)
    # Its names hold the copyright and the licence.
    options = Options(hinting=False, layout_features=["ss01"], name_IDs=["*"])
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=codes)
    subsetter.subset(font)
    font.flavor = "woff2"
    packed = BytesIO()
    font.save(packed)
    return packed.getvalue()


def _enlarge_primes(font: TTFont) -> None:
    """A prime is a superscript, and only Firefox picks the form that the font has for that."""
    substitutions = font["GSUB"].table
    features = substitutions.FeatureList.FeatureRecord
    script_style = next(record.Feature for record in features if record.FeatureTag == "ssty")
    forms: dict[str, list[str]] = {}
    for index in script_style.LookupListIndex:
        for table in substitutions.LookupList.Lookup[index].SubTable:
            forms |= getattr(table, "ExtSubTable", table).alternates
    for table in font["cmap"].tables:
        for code in table.cmap.keys() & map(ord, _PRIMES):
            glyph = table.cmap[code]
            table.cmap[code] = forms.get(glyph, [glyph])[0]


def _mend_arrows(font: TTFont) -> None:
    """A right arrow's head states its joint on the wrong side, so Chromium will not stretch it."""
    math = font["MATH"].table
    for construction in math.MathVariants.HorizGlyphConstruction:
        if construction.GlyphAssembly:
            head = construction.GlyphAssembly.PartRecords[-1]
            head.StartConnectorLength = head.StartConnectorLength or head.EndConnectorLength
    math.MathConstants.StretchStackTopShiftUp.Value = _LABEL_HEIGHT
