"""An ensemble as code: a class for each design, and one that averages the members."""

import re
from collections.abc import Sequence
from itertools import groupby

from engine.design.survey import Survey
from engine.export.torch.network import network_class

ENSEMBLE = '''
class Ensemble(nn.Module):
    """{count} members, each with the preprocessing that was fitted on its own fold."""

    def __init__(self, members):
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, rows):
        return self.outputs(rows)

    def outputs(self, rows):
        """The mean of the members' probabilities, or of their quantities."""
        each = zip(VOTES, self.members, strict=True)
        return sum(vote * member.outputs(rows) for vote, member in each) / sum(VOTES)


MEMBERS = {classes}
VOTES = {votes}  # in a split by time, members that saw later rows count more
'''
TRAIN = '''
def train(model, rows, y, epochs=None, validation=None):
    """Train each member on all these rows, by default for as many epochs as in the app."""{stale}
    trainers = {trainers}
    options = {{}} if epochs is None else {{"epochs": epochs}}
    for number, (member, train_one) in enumerate(zip(model.members, trainers, strict=True)):
        print(f"member {{number + 1}}")
        train_one(member, rows, y, validation=validation, number=number, **options)
    return model.eval()
'''
SUPER = "        self.encoder = encoder\n"
_NUMBER = re.compile(r"(?<![\w.])(\d+)(?![\w.])")


def listed(names: Sequence[str]) -> str:
    """Return code for a list, such as [a] * 3 + [b]."""
    runs = ((name, len(list(same))) for name, same in groupby(names))
    return " + ".join(f"[{name}]" + f" * {count}" * (count > 1) for name, count in runs)


def member_classes(designs: Sequence[Sequence[Survey]], votes: list[int]) -> list[str]:
    """Take each design's survey on each fold. Folds whose code differs only in sizes share it."""
    classes: dict[str, dict[int, str]] = {}
    names = []
    for surveys in designs:
        by_outline: dict[str, str] = {}
        for survey in surveys:
            assert survey.signature
            code = network_class(survey, is_member=True)
            fresh = f"Network{len(classes) + 1 if classes else ''}"
            names.append(name := by_outline.setdefault(_NUMBER.sub("", code), fresh))
            classes.setdefault(name, {})[survey.signature.input_shape[0]] = code
    return [
        *(_for_any_width(codes).replace("Network", name, 1) for name, codes in classes.items()),
        ENSEMBLE.format(count=len(names), classes=listed(names), votes=votes * len(designs)),
    ]


def _for_any_width(codes: dict[int, str]) -> str:
    """Each fold may encode the columns in another number of inputs, which some sizes follow."""
    (width, code), *others = codes.items()
    if not others:
        return code
    other_width, other = others[0]
    parts = _NUMBER.split(code)
    for place, size in enumerate(_NUMBER.split(other)):
        if size != parts[place]:
            factor = (int(size) - int(parts[place])) // (other_width - width)
            rest = int(parts[place]) - factor * width
            parts[place] = f"{factor} * " * (factor != 1) + "width" + f" + {rest}" * (rest != 0)
    line = f"        width = len(encoder.mean) if encoder else {width}\n"
    return "".join(parts).replace(SUPER, SUPER + line)
