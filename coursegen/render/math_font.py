"""Gives the math font to each page that has a formula, whichever template made the page."""

from coursegen.model.math_font import FAMILY, FONT


def with_math_font(html: str, root: str) -> str:
    """`root` is the URL of the site's root."""
    if "<math" not in html:
        return html
    face = f'@font-face{{font-family:"{FAMILY}";src:url("{root}{FONT.path}");font-display:swap}}'
    return html.replace("</head>", f"<style>{face}</style>\n</head>", 1)
