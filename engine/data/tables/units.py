"""The units that follow numbers, and which of them can be converted with certainty."""

CURRENCY = "$€£¥₹₩₽"
CURRENCY_CODES = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥", "CHF": "CHF"}
_FAMILIES: tuple[dict[str, float], ...] = (
    {
        "mg": 1e-3,
        "g 克": 1,
        "kg kgs 千克 公斤": 1e3,
        "t": 1e6,
        "oz": 28.349523125,
        "lb lbs": 453.59237,
    },
    {
        "mm 毫米": 1,
        "cm 厘米": 10,
        "m 米": 1e3,
        "km 公里": 1e6,
        "in": 25.4,
        "ft": 304.8,
        "mi": 1609344,
    },
    {"ms": 1e-3, "s sec 秒": 1, "min mins 分钟": 60, "h hr hrs hour hours 小时": 3600},
    {"ml 毫升": 1, "cl": 10, "dl": 100, "l 升": 1e3},
)
_SIZES = [
    {unit: size for units, size in family.items() for unit in units.split()} for family in _FAMILIES
]


def is_measure(unit: str) -> bool:
    return any(unit.casefold() in sizes for sizes in _SIZES)


def is_money(unit: str) -> bool:
    return (len(unit) == 1 and unit in CURRENCY) or unit in CURRENCY_CODES


def conversion(found: str, wanted: str) -> float | None:
    """Return what to multiply by, or None if that is not known. A bare number suits any unit."""
    if not found or (not wanted and (found == "%" or is_money(found))):
        return 1
    found, wanted = found.casefold(), wanted.casefold()
    for sizes in _SIZES:
        if found in sizes and wanted in sizes:
            return sizes[found] / sizes[wanted]
    return 1 if found == wanted else None
