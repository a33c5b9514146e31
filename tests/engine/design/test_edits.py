import pytest

from engine import InputError
from engine.design import edits, fragments
from engine.design.budget import fit_to_budget
from engine.design.graph import INPUT, MAX_NODES, OUTPUT, Design, Wire
from engine.design.stack import chain, dense_layers, restyle, set_depth, stack
from engine.design.survey import Survey
from engine.layers import Activation, Add, Dense, Dropout
from engine.layers.block import MAX_WIDTH
from engine.shapes import Signature

THREE = stack([4, 5, 6])
RESIDUAL = edits.connect(chain([Dense(), Dense(), Add()]), Wire("dense1", "add1"))
DROPOUT = THREE.new_node(Dropout())
PLANE = Signature((2,), 1)


def path(design):
    """Follow first inputs back from Output, and return the hidden nodes on the way."""
    ids = [OUTPUT]
    while ids[0] != INPUT:
        ids.insert(0, design.sources[ids[0]][0])
    return " ".join(ids[1:-1])


def widths(design):
    return [node.layer.units for node in dense_layers(design)]


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        (edits.insert_on_wire(THREE, THREE.wires[1], DROPOUT), "dense1 dropout1 dense2 dense3"),
        (edits.insert_after(THREE, INPUT, DROPOUT), "dropout1 dense1 dense2 dense3"),
        (edits.insert_after(THREE, OUTPUT, DROPOUT), "dense1 dense2 dense3 dropout1"),
        (edits.add_node(THREE, DROPOUT), "dense1 dense2 dense3"),
        (edits.remove(THREE, ["dense1", "dense2"]), "dense3"),
        (edits.remove(THREE, list(THREE.by_id)), ""),
        (edits.remove(RESIDUAL, ["add1"]), "dense1 dense2"),
        (edits.remove(RESIDUAL, ["dense2"]), "dense1 add1"),
        (edits.connect(THREE, Wire("dense1", OUTPUT)), "dense1"),
        (fragments.repeat(THREE, ["dense1"], 2), "dense1 dense4 dense5 dense2 dense3"),
        (fragments.paste(THREE, fragments.copy(THREE, ["dense1"])), "dense1 dense2 dense3 dense4"),
        (set_depth(THREE, 1), "dense1"),
        (set_depth(Design(), 2), "dense1 dense2"),
        (stack([8], conv=[4]), "conv1 pool1 dense1"),
    ],
)
def test_edits_keep_the_chain_whole(edited, expected):
    assert path(edited) == expected
    assert edited.nodes[-1].id == OUTPUT


def test_inserting_keeps_the_order_of_a_joins_inputs():
    on_wire = edits.insert_on_wire(RESIDUAL, Wire("dense2", "add1"), DROPOUT)
    assert on_wire.sources["add1"] == ["dropout1", "dense1"]
    after = edits.insert_after(RESIDUAL, "dense1", DROPOUT)
    assert (after.sources["add1"], after.sources["dense2"]) == (
        ["dense2", "dropout1"],
        ["dropout1"],
    )


def test_removing_a_wire_leaves_a_gap():
    assert edits.remove(THREE, [], [Wire("dense1", "dense2")]).sources["dense2"] == []


def test_either_end_of_a_wire_can_move():
    moved = edits.connect(RESIDUAL, Wire(INPUT, "add1"), replacing=Wire("dense2", "add1"))
    assert moved.sources["add1"] == [INPUT, "dense1"]
    moved = edits.connect(THREE, Wire("dense1", "dense3"), replacing=Wire("dense1", "dense2"))
    assert (moved.sources["dense2"], moved.sources["dense3"]) == ([], ["dense1"])


@pytest.mark.parametrize(
    ("source", "target", "text"),
    [
        ("dense1", "dense1", "feed itself"),
        ("dense1", INPUT, "nothing can feed it"),
        (OUTPUT, "dense1", "feeds nothing"),
        ("dense1", "dense2", "Dense 1 already feeds Dense 2"),
        ("dense3", "dense1", "loop: Dense 1 comes before Dense 3"),
    ],
)
def test_a_refused_wire_says_why(source, target, text):
    with pytest.raises(InputError, match=text):
        edits.connect(THREE, Wire(source, target))


def test_settings_go_to_the_nodes_that_have_them():
    design = chain([Dense(), Activation(), Dropout()])
    tanh = edits.configure(design, design.by_id, activation="tanh")
    assert [getattr(n.layer, "activation", "") for n in tanh.order] == ["", "tanh", "tanh", "", ""]
    assert restyle(design, activation="tanh")["activation1"] == design["activation1"]
    assert widths(edits.resize(THREE, {"dense2": 9, OUTPUT: 9})) == [4, 9, 6]


def test_widths_step_through_round_numbers():
    ladder = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48, 64, 96, 128]
    assert [edits.stepped_width(1, steps) for steps in range(16)] == ladder
    assert [edits.stepped_width(128, -steps) for steps in range(17)] == [*reversed(ladder), 1]
    assert (edits.stepped_width(100, 1), edits.stepped_width(100, -1)) == (128, 96)
    assert edits.stepped_width(MAX_WIDTH - 1, 1) == MAX_WIDTH


def test_names_and_places_do_not_change_the_structure():
    tidied = edits.move(edits.rename(THREE, "dense1", " my\n{layer} "), {"dense1": (0, 0)})
    assert (str(tidied["dense1"].title), tidied["dense1"].position) == ("my {layer}", (0, 0))
    assert tidied.structure == THREE.structure
    assert edits.arrange(edits.rename(tidied, "dense1", "")) == THREE


def test_a_bypassed_node_counts_for_nothing():
    bypassed = edits.bypass(THREE, ["dense2", OUTPUT], True)
    assert Survey(bypassed, PLANE).parameters == Survey(stack([4, 6]), PLANE).parameters
    assert edits.bypass(bypassed, ["dense2"], False) == THREE


def test_repeating_a_residual_block_repeats_its_skip():
    design = fragments.repeat(RESIDUAL, ["dense2", "add1"], 2)
    assert design.sources["add2"] == ["dense3", "add1"]
    assert design.sources["add3"] == ["dense4", "add2"]
    assert not Survey(design, PLANE).problems


def test_a_fragment_travels_as_json_and_arrives_unwired_if_it_has_two_ways_in():
    text = fragments.copy(THREE, ["dense1", "dense3"]).model_dump_json()
    pasted = fragments.paste(Design(), fragments.Fragment.model_validate_json(text))
    assert (widths(pasted), pasted.wires) == ([4, 6], Design().wires)


def test_depth_copies_the_last_layer_and_spares_what_was_made_by_hand():
    assert widths(set_depth(THREE, 5)) == [4, 5, 6, 6, 6]
    assert path(set_depth(edits.rename(THREE, "dense3", "mine"), 1)) == "dense3"


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        (lambda: set_depth(RESIDUAL, 1), "wired by hand"),
        (lambda: set_depth(THREE, MAX_NODES), "nodes at most"),
        (lambda: fragments.repeat(THREE, ["dense1"], 10**9), "nodes at most"),
        (lambda: fragments.repeat(THREE, ["dense1", "dense3"], 2), "one way in"),
        (lambda: fragments.copy(THREE, [INPUT]), "cannot be copied"),
        (lambda: edits.insert_on_wire(THREE, Wire(INPUT, OUTPUT), DROPOUT), "no longer there"),
        (lambda: edits.resize(THREE, {"dense1": 0}), "units"),
        (lambda: fit_to_budget(Design(), PLANE, 100), "no hidden layer"),
        (lambda: fit_to_budget(THREE, PLANE, 8), "has 9 parameters"),
        (lambda: fit_to_budget(edits.add_node(THREE, DROPOUT), PLANE, 99), "Repair the design"),
    ],
)
def test_an_impossible_edit_says_why(edit, text):
    with pytest.raises(InputError, match=text):
        edit()


@pytest.mark.parametrize(
    ("design", "budget", "expected"),
    [
        (stack([1]), 609, [152]),
        (stack([1]), 608, [151]),
        (stack([64] * 3), 609, [16] * 3),
        (stack([8, 4]), 300, [21, 10]),
        (RESIDUAL, 100, [7, 7]),
    ],
)
def test_fitting_a_budget_gives_the_widest_design_within_it(design, budget, expected):
    assert widths(fit_to_budget(design, PLANE, budget)) == expected
