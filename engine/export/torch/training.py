"""The training loop as code, with only the parts that the settings ask for."""

from textwrap import indent

from engine.design.survey import Survey
from engine.export.flow import steps_of
from engine.layers import Gain
from engine.training.averaging import PULL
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
        {learner}.train()
        batches, total = list(torch.randperm(len(x)).split({s.batch_size})), 0.0
{batches}
            optimiser.zero_grad()
            loss = loss_of{suffix}({learner}.layers(x[batch]), y[batch]{weights})
{backward}
            optimiser.step(){averaging}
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
AVERAGING = f"""
            steps += 1
            for mean, newest in zip(model.state_dict().values(), explorer.state_dict().values()):
                if mean.is_floating_point():
                    mean.lerp_(newest, {PULL} / (steps + {PULL - 1}))"""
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


def _learner(s: TrainingSettings) -> str:
    return "explorer" if s.averaging else "model"


def _has_gains(survey: Survey) -> bool:
    return any(isinstance(step.node.layer, Gain) for step in steps_of(survey))


def _before(survey: Survey, s: TrainingSettings, weighted: bool) -> list[str]:
    learner, lines = _learner(s), []
    if s.averaging:
        lines.append(
            "explorer, steps = copy.deepcopy(model), 0  # the model is its running average"
        )
    options = f"{learner}.parameters(), lr={s.lr}"
    if _has_gains(survey):
        lines += [
            f"gains = [m for m in {learner}.modules() if isinstance(m, Gain)]",
            f"rest = [p for p in {learner}.parameters() if all(p is not m.weight for m in gains)]",
            f'groups = [{{"params": m.weight, "lr": {s.lr} * m.rate_factor}} for m in gains]',
        ]
        options = f'[{{"params": rest}}, *groups], lr={s.lr}'
    if s.weight_decay or s.optimizer == "adamw":  # whose own default is not 0
        options += f", weight_decay={s.weight_decay}"
    optimiser = OPTIMISERS["sgd" if survey.head == "step" else s.optimizer]
    lines.append(f"optimiser = torch.optim.{optimiser.format(options=options)}")
    if SCHEDULES[s.schedule]:
        lines.append('rates = [group["lr"] for group in optimiser.param_groups]')
    if weighted and s.class_weights == "balanced":
        classes = max(survey.outputs, 2)
        lines.append(f"weights = 1 / y.bincount(minlength={classes}).clamp(min=1)")
    elif weighted:
        lines.append(f"weights = torch.tensor({list(s.class_weights)}, device=device)")
    if s.l1 or s.l2:
        lines.append(f"penalised = [m.weight for m in {learner}.modules() if isinstance(m, Block)]")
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
        "    for group, rate in zip(optimiser.param_groups, rates):",
        '        group["lr"] = rate * factor',
    ]


def _backward(survey: Survey, s: TrainingSettings) -> list[str]:
    terms = [f"{s.l1} * w.abs().sum()"] * (s.l1 > 0) + [f"{s.l2} * w.square().sum()"] * (s.l2 > 0)
    penalties = {}
    if terms:
        penalties["penalty"] = f"sum({' + '.join(terms)} for w in penalised)"
    if _has_gains(survey):
        penalties["sparsity"] = "sum(m.sparsity * (m.weight.abs() * m.sizes).sum() for m in gains)"
    lines = [f"{name} = {value}" for name, value in penalties.items()]
    lines.append(f"(loss + {' + '.join(penalties)}).backward()" if penalties else "loss.backward()")
    if s.clip:
        lines.append(f"nn.utils.clip_grad_norm_({_learner(s)}.parameters(), {s.clip})")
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
        backward=_lines(_backward(survey, settings), 3),
        learner=_learner(settings),
        averaging=AVERAGING * settings.averaging,
        after=f"{stopping}    return model.eval()",
    )
    return [_loss_code(survey, settings, weighted, suffix), train]
