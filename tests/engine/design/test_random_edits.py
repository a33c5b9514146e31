"""Whatever is done to a design, the result is a valid design or an InputError."""

from hypothesis import given
from hypothesis import strategies as st

from engine import InputError
from engine.design import edits, fragments
from engine.design.budget import fit_to_budget
from engine.design.graph import Design, Wire
from engine.design.stack import dense_layers, set_depth
from engine.design.survey import Survey
from engine.shapes import Signature
from tests.engine.graphs import designs, layers, seeded

SIGNATURE = Signature((2, 6, 5), 3)


def apply_any_edit(draw, design):
    ids = st.sampled_from(list(design.by_id))
    some, count = st.lists(ids, min_size=1, max_size=3), st.integers(0, 3)
    old_wire = st.sampled_from(design.wires or [Wire("input", "output")])
    new_wire, node = st.builds(Wire, ids, ids), layers().map(design.new_node)
    choices = [
        (edits.connect, new_wire),
        (edits.connect, new_wire, old_wire),
        (edits.add_node, node),
        (edits.insert_on_wire, old_wire, node),
        (edits.insert_after, ids, node),
        (edits.remove, some, st.lists(old_wire, max_size=1)),
        (edits.resize, st.dictionaries(ids, count, max_size=2)),
        (edits.bypass, some, st.booleans()),
        (edits.rename, ids, st.text(max_size=5)),
        (fragments.repeat, some, count),
        (lambda d, what, *where: fragments.paste(d, fragments.copy(d, what), *where), some, ids),
        (set_depth, count),
    ]
    edit, *arguments = choices[draw(st.integers(0, len(choices) - 1))]
    return edit(design, *map(draw, arguments))


@seeded(30)
@given(designs(SIGNATURE, most_nodes=6), st.data())
def test_edits_and_repairs_give_valid_designs(design, data):
    for _ in range(6):
        before = design.model_dump_json()
        try:
            edited = apply_any_edit(data.draw, design)
        except InputError as error:
            assert str(error).endswith(".")
            edited = design
        assert design.model_dump_json() == before
        design = edited
        assert Design.model_validate_json(design.model_dump_json()) == design
        for problem in Survey(design, SIGNATURE).problems:
            assert problem.node in design
            assert str(problem.message).endswith(".")
            if problem.repair:
                assert problem.repair.edit(design).structure != design.structure


@seeded(30)
@given(designs(SIGNATURE, most_nodes=6), layers(), st.data())
def test_removing_an_inserted_node_gives_the_design_back(design, layer, data):
    node, wire = design.new_node(layer), data.draw(st.sampled_from(design.wires))
    assert edits.remove(edits.insert_on_wire(design, wire, node), [node.id]) == design


@seeded(40)
@given(designs(SIGNATURE, most_nodes=6), st.integers(1, 5000), st.integers(0, 4))
def test_a_budget_or_a_depth_is_met_or_refused(design, budget, depth):
    try:
        design = set_depth(design, depth)
        assert len(dense_layers(design)) == depth
        survey = Survey(fit_to_budget(design, SIGNATURE, budget), SIGNATURE)
    except InputError:
        return
    assert survey.parameters <= budget
    assert not any(problem.blocking for problem in survey.problems)
