"""The markup that content may use. The HTML pass warns of the rest, and nh3 has the last word."""

import re
from functools import cache

import nh3


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


INLINE_TAGS = _words(
    """a abbr audio b bdi bdo br cite code data del dfn em i iframe img input ins kbd label mark
    meter picture progress q rp rt ruby s samp small source span strong sub sup time track u var
    video wbr"""
)
BLOCK_TAGS = _words(
    """address article aside blockquote caption col colgroup dd details div dl dt figcaption figure
    footer h1 h2 h3 h4 h5 h6 header hgroup hr li ol p pre section summary table tbody td tfoot th
    thead tr ul"""
)
VOID_TAGS = _words("area base br col embed hr img input link meta param source track wbr")
RENAMED_TAGS = {
    "acronym": "abbr", "big": "span", "center": "div", "font": "span", "main": "div", "menu": "ul",
    "nav": "div", "nobr": "span", "rb": "span", "strike": "s", "tt": "code",
}  # fmt: skip
DROPPED_WITH_CONTENT = _words("script style template title noembed noframes datalist")
DOCUMENT_TAGS = _words("html head body frameset frame")
FORBIDDEN_TAGS = (
    DROPPED_WITH_CONTENT
    | DOCUMENT_TAGS
    | _words(
        """applet area base blink button canvas dialog embed fieldset form legend link listing map
        marquee meta noscript object optgroup option output param plaintext search select slot
        textarea xmp"""
    )
)
KNOWN_TAGS = INLINE_TAGS | BLOCK_TAGS | FORBIDDEN_TAGS | RENAMED_TAGS.keys() | {"svg", "math"}

COMMON_ATTRIBUTES = _words(
    """id class style title lang dir translate hidden role aria-label aria-hidden aria-labelledby
    aria-describedby"""
)
ROLES = _words("img note figure group list listitem math none presentation term definition")
_MEDIA = "src controls loop muted preload"
ATTRIBUTES = {
    tag: COMMON_ATTRIBUTES | _words(names)
    for tag, names in {
        **dict.fromkeys(INLINE_TAGS | BLOCK_TAGS, ""),
        "a": "href hreflang download target rel",
        "audio": _MEDIA,
        "blockquote": "cite",
        "col": "span",
        "colgroup": "span",
        "data": "value",
        "del": "cite datetime",
        "details": "open name",
        "iframe": "src width height allow allowfullscreen loading referrerpolicy sandbox",
        "img": "src srcset sizes alt width height loading decoding",
        "input": "type checked disabled value",
        "ins": "cite datetime",
        "label": "for",
        "li": "value",
        "meter": "value min max low high optimum",
        "ol": "start reversed type",
        "progress": "value max",
        "q": "cite",
        "source": "src srcset sizes type media",
        "td": "colspan rowspan headers",
        "th": "colspan rowspan headers scope abbr",
        "time": "datetime",
        "track": "src kind srclang label default",
        "video": f"{_MEDIA} autoplay playsinline poster width height",
    }.items()
}
# They have done their work by the time of the HTML pass, or never did any.
SPENT_ATTRIBUTES = _words("markdown frameborder")

SVG_TAGS = _words(
    """svg a circle clipPath defs desc ellipse feBlend feColorMatrix feComponentTransfer feComposite
    feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight feDropShadow feFlood feFuncA
    feFuncB feFuncG feFuncR feGaussianBlur feMerge feMergeNode feMorphology feOffset fePointLight
    feSpecularLighting feSpotLight feTile feTurbulence filter foreignObject g image line
    linearGradient marker mask path pattern polygon polyline radialGradient rect stop style switch
    symbol text textPath title tspan use"""
)
SVG_ATTRIBUTES = _words(
    """id class style lang role aria-label aria-hidden href xmlns alignment-baseline amplitude
    azimuth baseFrequency baseline-shift bias clip-path clip-rule clipPathUnits color
    color-interpolation color-interpolation-filters cx cy d diffuseConstant direction display
    divisor dominant-baseline dx dy edgeMode elevation exponent fill fill-opacity fill-rule filter
    filterUnits flood-color flood-opacity font-family font-size font-stretch font-style font-variant
    font-weight fr fx fy gradientTransform gradientUnits height image-rendering in in2 intercept k1
    k2 k3 k4 kernelMatrix lengthAdjust letter-spacing lighting-color marker-end marker-mid
    marker-start markerHeight markerUnits markerWidth mask maskContentUnits maskUnits mode
    numOctaves offset opacity operator order orient overflow paint-order pathLength
    patternContentUnits patternTransform patternUnits pointer-events points preserveAspectRatio
    primitiveUnits r radius refX refY result rotate rx ry scale seed
    shape-rendering slope specularConstant specularExponent spreadMethod startOffset stdDeviation
    stitchTiles stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap
    stroke-linejoin stroke-miterlimit stroke-opacity stroke-width surfaceScale systemLanguage
    tableValues text-anchor text-decoration text-rendering textLength transform transform-origin
    type unicode-bidi values vector-effect viewBox visibility width word-spacing writing-mode x x1
    x2 xChannelSelector y y1 y2 yChannelSelector z clip font-size-adjust
    kernelUnitLength limitingConeAngle mask-type pointsAtX pointsAtY pointsAtZ preserveAlpha side
    targetX targetY"""
)
# The HTML in a `foreignObject`, which is how draw.io and Mermaid write labels.
SVG_LABEL_TAGS = _words(
    """b big blockquote br caption center code col colgroup dd del div dl dt em font h1 h2 h3 h4 h5
    h6 hr i img ins kbd li mark ol p pre s small span strike strong sub sup table tbody td tfoot th
    thead tr tt u ul"""
)
SVG_LABEL_ATTRIBUTES = _words(
    """align bgcolor border cellpadding cellspacing color colspan dir face height rowspan size start
    type valign width"""
)
# What `data-` becomes where a drawing's stylesheet needs it, so that it is never the theme's hook.
SVG_DATA = "data-drawn-"

MATH_TAGS = _words(
    """math annotation menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom
    mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder
    munderover none semantics"""
)
MATH_ATTRIBUTES = _words(
    """accent accentunder columnalign columnlines columnspacing columnspan depth display
    displaystyle encoding fence form height largeop linebreak linethickness lspace mathbackground
    mathcolor mathsize mathvariant maxsize minsize movablelimits notation rowalign rowlines
    rowspacing rowspan rspace scriptlevel separator stretchy symmetric voffset width alttext"""
)

URL_SCHEMES = _words("http https mailto tel sms ftp ftps irc ircs xmpp matrix geo news")

# Tags and attributes that nh3 would keep whatever they hold. `x…` is a sealed reference.
_has_other_tag = re.compile(
    r"<(?!/?(?:p|code|strong|em|a|li|[uo]l|h[2-6]|bdi|[bi]|span|aside|blockquote|[bh]r)"
    r'(?: (?:dir|id|class|title)="[^"<>]*+"|(?<=<a) href="(?:https://|x[0-9a-f]{16})[^"<>:]*+")*>)'
).search
# Hooks that only the HTML pass writes: it drops every such attribute that content brings.
_OWN_ATTRIBUTES = {
    "div": {"tabindex"},
    "pre": {"tabindex"},
    "span": {"tabindex"},
}
_OWN_MATH_ATTRIBUTES = {"aria-label", "class", "dir", "style"}


def sanitise(html: str) -> str:
    """Removes all that is not allowed. Most blocks have only a few plain tags, and need no pass."""
    if not _has_other_tag(html):
        return html
    return _sanitiser().clean(html)


@cache
def _sanitiser() -> nh3.Cleaner:
    attributes = {
        tag: set(names) | _OWN_ATTRIBUTES.get(tag, set()) for tag, names in ATTRIBUTES.items()
    }
    for tags, names in ((SVG_TAGS, SVG_ATTRIBUTES), (MATH_TAGS, MATH_ATTRIBUTES)):
        for tag in tags:
            attributes.setdefault(tag, set()).update(names)
    for tag in MATH_TAGS:
        attributes[tag] |= _OWN_MATH_ATTRIBUTES
    for tag in SVG_TAGS:
        attributes[tag].add("space")  # the sanitiser's name for `xml:space`
    for tag in SVG_LABEL_TAGS:
        attributes.setdefault(tag, set()).update(COMMON_ATTRIBUTES, SVG_LABEL_ATTRIBUTES, ["xmlns"])
    return nh3.Cleaner(
        tags=set(attributes),
        clean_content_tags={"script"},
        attributes=attributes,
        generic_attribute_prefixes={SVG_DATA},
        link_rel=None,
        url_schemes=set(URL_SCHEMES),
    )
