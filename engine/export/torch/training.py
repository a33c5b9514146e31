"""The training loop as code, with only the parts that the settings ask for."""

from textwrap import indent

from engine.design.survey import Survey
from engine.training.losses import loss_for
from engine.training.settings import TrainingSettings

HEADS = {
    "softmax": "z.softmax(dim=1)",
    "sigmoid": "z.sigmoid()",
    "linear": "z",
    "step": "(z >= 0).float()",
}
OPTIMISERS = {
    "sgd": "SGD({options})",
    "momentum": "SGD({options}, momentum=0.9)",
    "nesterov": "SGD({options}, momentum=0.9, nesterov=True)",
    "rmsprop": "RMSprop({options})",
    "adam": "Adam({options})",
    "adamw": "AdamW({options})",
}
_COSINE = "(1 + math.cos(math.pi * start / epochs)) / 2"
_WARM_UP = "min(1, end / {s.warmup_epochs})"
SCHEDULES = {
    "constant": "",
    "step": "{s.step_factor} ** (start // {s.step_epochs})",
    "cosine": _COSINE,
    "warmup": _WARM_UP,
    "warmup-cosine": f"{_WARM_UP} * {_COSINE}",
}
LOSSES = {
    "cross-entropy": ["losses = {entropy}"],
    "focal": [
        "entropy = {entropy}",
        "miss = (-torch.expm1(-entropy)).clamp(min=1e-30)  # 1 - p, kept off 0 for its slope",
        "losses = {alpha}miss**{s.focal_gamma} * entropy",
    ],
    "mse": ['losses = F.mse_loss({output}, target, reduction="none")'],
    "mae": ['losses = F.l1_loss({output}, target, reduction="none")'],
    "huber": ['losses = F.huber_loss({output}, target, reduction="none")'],
    "perceptron": [
        "error = {output} - target",
        "losses = error.abs() + error * (z - z.detach())  # mistakes, with the error as slope",
    ],
}

STALE = """
    decision = getattr(model, "decision", {})
    if decision.get("calibration") or decision.get("threshold") is not None:
        print("model.decision was chosen for the weights as they were. Choose it again.")"""
TRAIN = '''
def train{suffix}(model, rows, y, epochs={s.horizon}, validation=None{number}):
    """Train on raw rows and targets. `validation` is another pair of those."""{stale}
    torch.manual_seed({seed})
    device = "mps" if torch.backends.mps.is_available() else "cpu"
    device = "cuda" if torch.cuda.is_available() else device
    model.to(device)

    def prepare(rows, y):
        y = model.encoder.targets(y) if model.encoder else {plain_targets}
        return model.encode(rows).to(device), y.to(device)

    x, y = prepare(rows, y){hiding}
    validation = validation and prepare(*validation)
{before}
    for epoch in range(epochs):
        model.train()
        batches, total = list(torch.randperm(len(x)).split({s.batch_size})), 0.0
{batches}
            optimiser.zero_grad()
            loss = loss_of{suffix}(model.layers(x[batch]), y[batch]{weights})
{backward}
            optimiser.step()
            total += loss.detach() * len(batch)
        model.eval()
        print(f"epoch {{epoch + 1}}: loss {{total / len(x):.4f}}")
        if validation:
            with torch.no_grad():
                z = torch.cat([model.layers(part) for part in validation[0].split(1024)])
            loss = loss_of{suffix}(z, validation[1]{weights}).item()
            print(f"  validation loss {{loss:.4f}}")
{after}
'''
HIDING = """
    if model.encoder:
        model.encoder.hide_own_targets(rows, y.cpu(), x)"""
EARLY_STOPPING = """\
            if loss < best_loss:
                best_loss, best_epoch, best = loss, epoch, copy.deepcopy(model.state_dict())
            elif epoch - best_epoch >= {patience}:
                break
    if best:
        model.load_state_dict(best)
"""


def _lines(lines: list[str], depth: int) -> str:
    return indent("\n".join(lines), "    " * depth)


def _loss_code(survey: Survey, s: TrainingSettings, weighted: bool, suffix: str) -> str:
    assert survey.signature
    task, head, units = survey.signature.task, survey.head, survey.outputs
    entropy, alpha = 'F.cross_entropy(z, y, reduction="none")[:, None]', ""
    if head != "softmax":
        entropy = 'F.binary_cross_entropy_with_logits(z, target, reduction="none")'
        alpha = f"torch.where(target == 1, {s.focal_alpha}, 1 - {s.focal_alpha}) * "
    lines = [
        line.format(entropy=entropy, alpha=alpha, output=HEADS[head], s=s)
        for line in LOSSES[loss_for(s.loss, head, task).name]
    ]
    if any("target" in line for line in lines):
        classes = "y[:, None].float()" if units == 1 else f"F.one_hot(y, {units}).float()"
        lines.insert(0, f"target = {classes if task == 'classification' else 'y'}")
    mean = "losses.mean(dim=1) @ weights[y] / weights[y].sum()" if weighted else "losses.mean()"
    head = f"def loss_of{suffix}(z, y{', weights' * weighted}):"
    return f"{head}\n{_lines([*lines, f'return {mean}'], 1)}"


def _before(survey: Survey, s: TrainingSettings, weighted: bool) -> list[str]:
    options = f"model.parameters(), lr={s.lr}"
    if s.weight_decay or s.optimizer == "adamw":  # whose own default is not 0
        options += f", weight_decay={s.weight_decay}"
    optimiser = OPTIMISERS["sgd" if survey.head == "step" else s.optimizer]
    lines = [f"optimiser = torch.optim.{optimiser.format(options=options)}"]
    if weighted and s.class_weights == "balanced":
        classes = max(survey.outputs, 2)
        lines.append(f"weights = 1 / y.bincount(minlength={classes}).clamp(min=1)")
    elif weighted:
        lines.append(f"weights = torch.tensor({list(s.class_weights)}, device=device)")
    if s.l1 or s.l2:
        lines.append("penalised = [m.weight for m in model.modules() if isinstance(m, Block)]")
    if s.patience:
        lines.append("best_loss, best_epoch, best = math.inf, 0, None")
    return lines


def _batches(survey: Survey, s: TrainingSettings) -> list[str]:
    lines = []
    if survey.batch_normalised:
        lines += [
            "if len(batches[-1]) == 1:  # BatchNorm cannot learn from one row",
            "    batches[-2:] = [torch.cat(batches[-2:])]",
        ]
    if not (factor := SCHEDULES[s.schedule].format(s=s)):
        return [*lines, "for batch in batches:"]
    lines.append("for step, batch in enumerate(batches):")
    done = f"step * {s.batch_size}"
    for name, rows in (("start", done), ("end", f"({done} + len(batch))")):
        if name in factor:
            lines.append(f"    {name} = epoch + {rows} / len(x)")
    return [
        *lines,
        f"    factor = {factor}",
        f'    optimiser.param_groups[0]["lr"] = {s.lr} * factor',
    ]


def _backward(s: TrainingSettings) -> list[str]:
    terms = [f"{s.l1} * w.abs().sum()"] * (s.l1 > 0) + [f"{s.l2} * w.square().sum()"] * (s.l2 > 0)
    lines = ["loss.backward()"]
    if terms:
        penalty = f"penalty = sum({' + '.join(terms)} for w in penalised)"
        lines = [penalty, "(loss + penalty).backward()"]
    if s.clip:
        lines.append(f"nn.utils.clip_grad_norm_(model.parameters(), {s.clip})")
    return lines


def training_code(
    survey: Survey, settings: TrainingSettings, hides: bool, suffix: str = ""
) -> list[str]:
    """With a `suffix` to their names, the functions train one design's members of an ensemble."""
    assert survey.signature
    classifies = survey.signature.task == "classification"
    weighted = classifies and settings.class_weights != "none"
    stopping = EARLY_STOPPING.format(patience=settings.patience) if settings.patience else ""
    train = TRAIN.format(
        s=settings,
        suffix=suffix,
        number=", number=0" * bool(suffix),
        seed=f"{settings.seed} + number" if suffix else settings.seed,
        stale=STALE * (classifies and not suffix),
        hiding=HIDING * hides,
        plain_targets="torch.as_tensor(y)"
        + (".long()" if classifies else ".float().view(len(y), -1)"),
        before=_lines(_before(survey, settings, weighted), 1),
        batches=_lines(_batches(survey, settings), 2),
        weights=", weights" * weighted,
        backward=_lines(_backward(settings), 3),
        after=f"{stopping}    return model.eval()",
    )
    return [_loss_code(survey, settings, weighted, suffix), train]
