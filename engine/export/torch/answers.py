"""From a network's last sums to the model's answers, as code."""

from engine.design.survey import Survey
from engine.export.torch.training import HEADS
from engine.shapes import Task

ANSWERS = '''
@torch.no_grad()
def answers(model, rows):
    """Return {what}, for a model from `load`."""
    outputs = model.outputs(rows).numpy()
    return outputs
'''
"""The one place where the outputs, averaged if there are several members, are finished."""
PREDICT_CLASSES = '''
def predict(model, rows):
    """Return each row's label. Of two classes, the second wins a tie."""
    p = answers(model, rows)
    classes = (p[:, 1] >= p[:, 0]).astype(int) if p.shape[1] == 2 else p.argmax(axis=1)
    return [model.labels[index] for index in classes]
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
        lines = [f"p = {scores} + torch.finfo().tiny", "return p / p.sum(dim=1, keepdim=True)"]
    return ['"""Probabilities as (N, classes)."""', z, *lines]


def answers_code(task: Task) -> list[str]:
    if task == "classification":
        return [ANSWERS.format(what="probabilities as (N, classes)"), PREDICT_CLASSES]
    return [ANSWERS.format(what="(N, targets) in the targets' own units"), PREDICT_QUANTITIES]
