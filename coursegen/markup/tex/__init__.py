"""From TeX to MathML Core. See `typesetting`, which joins the steps."""
