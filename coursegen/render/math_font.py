"""Gives the math font and styles to each page with a formula, whichever template made it."""

from coursegen.model.math_font import FAMILY, FONT


def with_math_font(html: str, root: str, theme: str) -> str:
    """`root` and `theme` are the URLs of those folders."""
    if "<math" not in html:
        return html
    face = f'@font-face{{font-family:"{FAMILY}";src:url("{root}{FONT.path}");font-display:swap}}'
    sheet = f'<link rel="stylesheet" href="{theme}formulas.css">'
    return html.replace("</head>", f"{sheet}\n<style>{face}</style>\n</head>", 1)
