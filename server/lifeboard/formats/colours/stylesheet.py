"""The themes as CSS, which is how the page gets them. A theme applies within an element whose `data-theme` names it."""

from collections.abc import Collection

from lifeboard.formats.colours.themes import Scheme, Theme, themes

DARK = '[data-scheme="dark"]'


def stylesheet(only: Collection[str] | None = None) -> str:
    """It always has the default theme, and has the others unless `only` leaves them out."""
    default = next(iter(themes().values()))
    rules = [_rule(":root", default, "light"), _rule(DARK, default, "dark")]
    for name, theme in themes().items():
        if only is not None and name not in only:
            continue
        chosen = f'[data-theme="{name}"]'
        rules += [_rule(chosen, theme, "light"), _rule(f"{DARK}{chosen}, {DARK} {chosen}", theme, "dark")]
    return "".join(rules)


def _rule(selector: str, theme: Theme, scheme: Scheme) -> str:
    stops = theme.dark if scheme == "dark" else theme.light
    values = theme.palette(scheme)._asdict() | {"swatch": stops.ages or (stops.ink, stops.ink)}
    lines = (
        f"  --{name.replace('_', '-')}: {value if isinstance(value, str) else ','.join(value)};\n"
        for name, value in values.items()
    )
    return f"{selector} {{\n{''.join(lines)}}}\n"
