"""The encoder as code. Names, labels and statistics stay in the model file, which it reads."""

import json
from textwrap import indent

from engine.data.array_inputs import ArrayInputs
from engine.data.encoder import DESCRIBED_CLASSES
from engine.data.table_inputs import CALENDAR, FOLDS, PRIOR_ROWS, TableInputs
from engine.data.tables.spelling import MISSING, YES_AND_NO
from engine.shapes import Task, is_image

ENCODER = '''
class Encoder:
    """The preprocessing that was fitted in training. It scales in float64, on the CPU."""

    def __init__(self, arrays, meta):
        self.mean = torch.from_numpy(arrays["encoder.mean"])
        self.scale = torch.from_numpy(arrays["encoder.scale"])
{fields}

    def __call__(self, rows):
{body}

    def targets(self, y):
{targets}
'''
HIDING = f'''
    def hide_own_targets(self, rows, y, x):
        """A category's mean target must not include the row's own, or training would read it."""
        y = {{numbers}}
        start = 0
        folds = np.random.default_rng(0).permutation(len(y)) % {FOLDS}
        for recipe, part in zip(self.recipes, self.parts(rows)):
            means_at = slice(start + 1, start := start + part.shape[1])
            if not recipe.get("statistics") or len(y) < 2:
                continue
            levels = np.array(places(rows[recipe["name"]], recipe["levels"]))
            means = np.empty(y.shape)
            for fold in np.unique(folds):
                inside, prior = folds == fold, y[folds != fold].mean(axis=0)
                known = ~inside & (levels >= 0)
                sums = np.tile({PRIOR_ROWS} * prior, (len(recipe["levels"]) + 1, 1))
                np.add.at(sums, levels[known], y[known])
                counts = {PRIOR_ROWS} + np.bincount(levels[known], minlength=len(sums))
                means[inside] = (sums / counts[:, None])[levels[inside]]
            scaled = (torch.from_numpy(means) - self.mean[means_at]) / self.scale[means_at]
            x[:, means_at] = scaled.float().to(x.device)
'''
QUANTITIES = '''
    def quantities(self, scaled):
        """Undo the scaling. A target that was never negative in the data is not so here."""
        values = scaled * torch.from_numpy(self.target_scale) + torch.from_numpy(self.target_mean)
        return torch.where(self.never_negative, values.clamp(min=0), values)
'''
PARTS = """
    def parts(self, rows):
        read = {{{readers}}}
        return [read[r["type"]](rows[r["name"]], r) for r in self.recipes]
"""
SCALED = "((x - self.mean) / self.scale).float()"
AS_TENSOR = 'x = torch.as_tensor(rows, dtype=torch.float64, device="cpu")'

EXTRAS = {"squares": "x**2", "product": "x[:, :1] * x[:, 1:2]", "sines": "torch.sin(6 * x)"}

TEXT = f"""
MISSING = {json.dumps(MISSING)}


def texts_of(column):
    texts = ["" if pd.isna(cell) else " ".join(str(cell).split()) for cell in column]
    texts = [t[1:-1].strip() if len(t) > 1 and t[0] == t[-1] == "'" else t for t in texts]
    return ["" if text in MISSING else text for text in texts]
"""
PLACES = r'''
def folded(text):
    """What "Yes" and "YES." have in common, or "7" and "07.0"."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = text.removesuffix(".") or text
    return float(text) if re.fullmatch(r"[+-]?\d{1,15}(\.\d+)?", text) else text


def places(column, levels):
    """Return where each cell stands among the levels, or -1."""
    exact = {level: place for place, level in enumerate(levels)}
    loose = {folded(level): place for level, place in reversed(exact.items())}
    return [exact.get(text, loose.get(folded(text), -1)) for text in texts_of(column)]
'''
ROUNDS = f"""
# per_day, shift and slots: a date falls in slot floor(days * per_day + shift) % slots.
CALENDAR = {{{", ".join(f'"{name}": {tuple(each)}' for name, each in CALENDAR.items())}}}
"""
NUMBER = '''
def number_inputs(column, recipe):
    """The value with outliers drawn in, then ramps, cycles, slots and a flag for missing cells."""
    v = np.array([text or "nan" for text in texts_of(column)], dtype=float)
    missing = ~np.isfinite(v) | (v == recipe["missing_code"])
    v = np.where(missing, recipe["fill"], v)
    inputs = [v]
    if fence := recipe["fence"]:
        c = v.clip(fence["low"], fence["high"])
        inputs = [c + fence["spread"] * np.arcsinh((v - c) / fence["spread"])]
    for low, high in zip(recipe["knots"], recipe["knots"][1:]):
        inputs.append(((v - low) / (high - low)).clip(0, 1))
    for period in recipe["periods"]:
        inputs += [np.sin(2 * np.pi * v / period), np.cos(2 * np.pi * v / period)]
    for name in recipe.get("calendar", ()):
        per_day, shift, slots = CALENDAR[name]
        inputs += [np.floor(v * per_day + shift) % slots == slot for slot in range(slots)]
    return np.column_stack(inputs + [missing] * recipe["flag"])
'''
DATE = '''
def date_inputs(column, recipe):
    """Takes datetimes or ISO 8601 text, and counts days since 1970."""
    moments = pd.to_datetime(texts_of(column), format="ISO8601", utc=True)
    days = (moments - pd.Timestamp(0, tz="UTC").as_unit("s")) / pd.Timedelta(days=1)
    return number_inputs(days, recipe)
'''
CATEGORY = '''
def category_inputs(column, recipe):
    """One-hot, or statistics if there are many levels. The last row is for unseen values."""
    count = len(recipe["levels"])
    table = np.array(recipe["statistics"] or np.eye(count + 1, count + recipe["other"]))
    known = {level: row for row, level in enumerate(recipe["levels"])}
    for words in YES_AND_NO if recipe.get("yes_no") else ():
        rows = [row for row, at in enumerate(places(recipe["levels"], words)) if at >= 0]
        known |= dict.fromkeys(words, rows[0])
    return table[np.array([*known.values(), count])[places(column, known)]]
'''
WORDS = "YES_AND_NO = (\n" + "".join(f"    {json.dumps(words)},\n" for words in YES_AND_NO) + ")"
RECIPES = {
    "number": [ROUNDS, NUMBER],
    "date": [ROUNDS, NUMBER, DATE],
    "category": [PLACES, WORDS, CATEGORY],
}
"""The functions that each type of column needs. The last is named after the type."""


def _array_body(inputs: ArrayInputs) -> list[str]:
    if is_image(inputs.shape):
        channels, height, width = inputs.shape
        layout = f"{height}, {width}" + f", {channels}" * (channels > 1)
        return [
            f'"""Takes raw images as (N, {layout}), and puts the channels first."""',
            AS_TENSOR,
            *(["x = x[..., None] if x.ndim == 3 else x"] * (channels == 1)),
            f"return {SCALED}.permute(0, 3, 1, 2)",
        ]
    lines = [f'"""Takes raw values as (N, {inputs.shape[0]})."""', AS_TENSOR]
    if extras := ", ".join(EXTRAS[name] for name in inputs.extras):
        lines.append(f"x = torch.cat([x, {extras}], dim=1)")
    return [*lines, f"return {SCALED}"]


def reads_targets(inputs: ArrayInputs | TableInputs | None) -> bool:
    recipes = inputs.recipes if isinstance(inputs, TableInputs) else ()
    return any(recipe.type == "category" and recipe.statistics for recipe in recipes)


def _table_methods(inputs: TableInputs, types: list[str], task: Task) -> str:
    code = PARTS.format(readers=", ".join(f'"{kind}": {kind}_inputs' for kind in types))
    described = f"[1] if len(self.labels) == 2 else range(len(self.labels))[:{DESCRIBED_CLASSES}]"
    classes = f"np.equal.outer(y.numpy(), {described})"
    numbers = classes if task == "classification" else "y.double().numpy()"
    return code + HIDING.format(numbers=numbers) * reads_targets(inputs)


def _table_body() -> list[str]:
    return [
        '"""Takes a DataFrame, or a dict of columns, with the names that training saw."""',
        "x = torch.from_numpy(np.hstack(self.parts(rows)))",
        f"return {SCALED}",
    ]


def encoder_code(inputs: ArrayInputs | TableInputs, task: Task) -> list[str]:
    helpers: list[str] = []
    if task == "classification":
        fields = ['self.labels = meta["targets"]["labels"]']
        targets = ["return torch.tensor([self.labels.index(label) for label in y])"]
    else:
        fields = [f'self.target_{n} = arrays["encoder.target_{n}"]' for n in ("mean", "scale")]
        floors = 'meta["targets"].get("never_negative") or False'
        fields.append(f"self.never_negative = torch.tensor({floors})")
        targets = [
            "y = np.asarray(y, dtype=float).reshape(len(y), -1)",
            "return torch.from_numpy((y - self.target_mean) / self.target_scale).float()",
        ]
    if isinstance(inputs, ArrayInputs):
        body, methods = _array_body(inputs), ""
    else:
        types = [kind for kind in RECIPES if any(r.type == kind for r in inputs.recipes)]
        helpers = [TEXT, *(code for kind in types for code in RECIPES[kind])]
        fields.append('self.recipes = meta["inputs"]["recipes"]')
        body, methods = _table_body(), _table_methods(inputs, types, task)
        if task == "classification":
            helpers.append(PLACES)
            targets = [
                "classes = places(y, [str(label) for label in self.labels])",
                "if -1 in classes:",
                '    raise ValueError(f"Every target must be one of {self.labels}")',
                "return torch.tensor(classes)",
            ]
    parts = {"fields": fields, "body": body, "targets": targets}
    blocks = {name: indent("\n".join(lines), " " * 8) for name, lines in parts.items()}
    methods += QUANTITIES * (task == "regression")
    return [*dict.fromkeys(helpers), ENCODER.format(**blocks) + methods]
