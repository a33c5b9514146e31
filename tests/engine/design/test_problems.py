import pytest

from engine.design import edits
from engine.design.graph import INPUT, OUTPUT, Design, Wire
from engine.design.stack import chain, stack
from engine.design.survey import Survey
from engine.layers import Add, Concat, Conv, Dense, Dropout, Pool
from engine.shapes import Signature

PICTURES, NUMBERS = Signature((1, 4, 4), 3), Signature((2,), 1, "regression")
TWO = stack([4, 4])
SPARE = TWO.new_node(Dropout())


def wired(layers, *wires):
    design = chain(layers)
    for wire in wires:
        design = edits.connect(design, Wire(*wire))
    return design


UNEQUAL = wired([Dense(units=64), Dense(units=32), Add()], ("dense1", "add1"))
FOLLOWING = wired([Dense(), Concat(), Add()], (INPUT, "concat1"), ("dense1", "add1"))


@pytest.mark.parametrize(
    ("design", "kind", "node", "label"),
    [
        (edits.add_node(TWO, SPARE), "loose", "dropout1", "Put it before Output"),
        (edits.remove(TWO, [], TWO.wires[1:2]), "no-input", "dense2", "Connect Dense 1 to Dense 2"),
        (Design(wires=()), "no-input", OUTPUT, "Connect Input to Output"),
        (edits.connect(TWO, Wire("dense1", OUTPUT)), "dead-end", "dense2", "Remove Dense 2"),
        (chain([Dense(), Dense(), Add()]), "one-input", "add1", "Connect Dense 1 to Add 1"),
        (chain([Dense(), Concat()]), "one-input", "concat1", "Connect Input to Concat 1"),
        (UNEQUAL, "unequal-shapes", "add1", "Make Dense 2 64 wide"),
        (wired([Conv(), Add()], (INPUT, "add1")), "unequal-shapes", "add1", "Make Conv 1 1 wide"),
        (wired([Dense(), Add()], (INPUT, "add1")), "unequal-shapes", "add1", "Use Concat"),
        (FOLLOWING, "unequal-shapes", "add1", "Use Concat"),
        (chain([Dense(), Conv()]), "needs-image", "conv1", "Remove Conv 1"),
        (chain([Pool()] * 3), "image-too-small", "pool3", "Remove Pool 3"),
        (stack([4], activation="step"), "step-blocks-gradient", "dense1", "Use a sigmoid"),
        (stack([4], head="step"), "step-blocks-gradient", OUTPUT, "Use a smooth output"),
    ],
)
def test_a_problem_sits_on_its_node_and_its_repair_ends_it(design, kind, node, label):
    (problem,) = Survey(design, PICTURES).problems
    assert (problem.kind, problem.node, str(problem.repair.label)) == (kind, node, label)
    assert problem.blocking == (kind != "step-blocks-gradient")
    assert str(design[node].title) in str(problem.message)
    assert not Survey(problem.repair.edit(design), PICTURES).problems


def test_unequal_inputs_are_named_with_their_widths():
    assert str(Survey(UNEQUAL, NUMBERS).problems[0].message) == (
        "Add 1 joins 32 values from Dense 2 with 64 from Dense 1. "
        "Make the widths equal, or use Concat."
    )


def test_a_head_for_classes_does_not_fit_numbers():
    design = stack([4], head="softmax")
    (problem,) = Survey(design, NUMBERS).problems
    assert problem.kind == "head-needs-classes"
    assert problem.repair.edit(design) == stack([4])


def test_a_skip_between_unequal_shapes_is_noted_and_left_out():
    (problem,) = Survey(stack([4, 4], skip=True), NUMBERS).problems
    assert (problem.kind, problem.node, problem.blocking) == ("skip-not-applied", "dense1", False)


def test_what_comes_before_a_fault_is_still_counted():
    assert Survey(UNEQUAL, NUMBERS).parameters == 2 * 64 + 64 + 64 * 32 + 32
