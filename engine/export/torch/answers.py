"""From a network's last sums to the model's answers, as code."""

from engine.decisions.decision import SMOOTHING
from engine.design.survey import Survey
from engine.export.torch.training import HEADS
from engine.shapes import Task

PROBABILITIES = f'''
@torch.no_grad()
def answers(model, rows):
    """Return probabilities as (N, classes), for a model from `load`."""
    p = model.outputs(rows)
    if calibration := model.decision.get("calibration"):
        logs = calibration["power"] * torch.log(p + {SMOOTHING})
        p = torch.softmax(logs + torch.tensor(calibration["shifts"]), dim=1)
    return p.numpy()
'''
PREDICT_CLASSES = '''
def predict(model, rows):
    """Return each row's label, by the model's threshold if it has one."""
    p, decision = answers(model, rows), model.decision
    calibration = decision.get("calibration")
    # Calibration alone changes no label.
    leaning = p * np.exp(-np.array(calibration["shifts"] if calibration else 0))
    if (threshold := decision.get("threshold")) is not None:
        positive = decision["positive"]
        leaning[:, positive] = np.where(p[:, positive] >= threshold, np.inf, -1)
    if p.shape[1] == 2:  # the second class wins a tie
        return [model.labels[int(second >= first)] for first, second in leaning]
    return [model.labels[index] for index in leaning.argmax(axis=1)]
'''
QUANTITIES = '''
@torch.no_grad()
def answers(model, rows):
    """Return (N, targets) in the targets' own units, for a model from `load`."""
    return model.outputs(rows).numpy()
'''
PREDICT_QUANTITIES = """
def predict(model, rows):
    return answers(model, rows)
"""


def outputs_lines(survey: Survey) -> list[str]:
    """Return the body of `Network.outputs`: the counterpart of `Member.outputs`."""
    assert survey.signature
    head, z = survey.head, "z = self(rows).cpu().double()"
    if survey.signature.task == "regression":
        return [
            '"""(N, targets) in the targets\' own units."""',
            z,
            f"return self.encoder.quantities({HEADS[head]})",
        ]
    scores = HEADS[head] + ".clamp(0, 1)" * (head == "linear")
    if head == "softmax":
        lines = [f"return {scores}"]
    elif survey.outputs == 1:
        lines = [f"p = {scores}", "return torch.cat([1 - p, p], dim=1)"]
    elif head == "step":
        lines = [f"return F.one_hot(z.argmax(dim=1), {survey.outputs}).double()"]
    else:
        lines = [
            f"p = {scores} + torch.finfo().tiny",
            "p[z < z.amax(dim=1, keepdim=True)] *= 1 - 1e-6  # clipped outputs must not tie",
            "return p / p.sum(dim=1, keepdim=True)",
        ]
    return ['"""Probabilities as (N, classes)."""', z, *lines]


def answers_code(task: Task) -> list[str]:
    if task == "classification":
        return [PROBABILITIES, PREDICT_CLASSES]
    return [QUANTITIES, PREDICT_QUANTITIES]
