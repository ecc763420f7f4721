"""Numbers and names as a report words them."""

from collections.abc import Iterable

# A column whose name has one of these words holds a share.
SHARE_WORDS = (
    "support",
    "confidence",
    "hit_ratio",
    "hit_rate",
    "coverage",
    "nmae",
    "attack_size",
    "filler_size",
    "share",
    "ci_",
    "precision",
    "recall",
)
MODEL_GLOSSES = {
    "rules": "recommends by rules of the form “who likes this also likes that”",
    "knn": "asks the users whose ratings are most like yours",
    "item-knn": "looks for items that are rated like those you like",
    "slim": "learns how much each item that you hold points to each other item",
    "popular": "offers everyone the items that most people hold",
    "kmeans": "sorts users into groups of similar taste, and asks the nearest groups",
    "plsa": "sees each user as a mix of tastes, and asks those who share them",
}


def share(value: float) -> str:
    """To a tenth of a percent, but a small share is not rounded to nothing."""
    percent = 100 * value
    return f"{percent:.2g}%" if 0 < abs(percent) < 1 else f"{round(percent, 1):g}%"


def number(value: float) -> str:
    if isinstance(value, int) or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.4g}"


def is_share(column: str, value: object) -> bool:
    return isinstance(value, float) and any(word in column for word in SHARE_WORDS)


def cell(column: str, value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float() if is_share(column, value):
            return f"{value:.2%}" if value == 0 or value >= 0.001 else share(value)
        case float():
            return f"{value:,.{4 if abs(value) < 1 else 3}f}"
        case int():
            return number(value)
        case list() | tuple():
            return ", ".join(map(str, value))
    return str(value)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def explain_models(models: Iterable[str]) -> str:
    return " ".join(
        f"The {model} model {MODEL_GLOSSES[model]}."
        for model in dict.fromkeys(models)
        if model in MODEL_GLOSSES
    )
