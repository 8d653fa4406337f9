"""Prints figures as Markdown tables, a row as soon as it is known."""


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def amount(value: float, unit: str = "") -> str:
    """Seconds to about three digits, and anything else whole."""
    decimals = 0
    if unit == "s":
        decimals = 2
    if unit == "s" and value < 1:
        decimals = 3
    return f"{value:,.{decimals}f} {unit}".strip()


def ratio(value: float, base: float) -> str:
    return f"{value / base:.2f}x"
