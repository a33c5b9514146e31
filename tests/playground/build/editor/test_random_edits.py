"""Random edits, undos and redos keep the scene, the counts and the design in agreement."""

from itertools import combinations

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtCore import QRectF

import engine
from engine.design import edits, fragments, stack
from engine.design.graph import Wire
from engine.design.survey import Survey
from engine.layers import HIDDEN_LAYERS
from engine.messages import no_progress
from engine.network.weights import Weights
from playground.build.editor.layout import HEIGHT, WIDTH
from playground.state.undo import State

picks = st.integers(0, 1000)
kinds = st.sampled_from(list(HIDDEN_LAYERS.values()))


def test_random_edits(app, tmp_path):
    document, commands, scene = app.document, app.canvas.commands, app.scene
    start = State.load(engine.new_project("digits", [8, 8], conv=[2]), no_progress)

    def node(pick):
        return app.design.nodes[pick % len(app.design.nodes)].id

    class Editing(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            document.replace_all(start)

        @rule(chosen=st.lists(picks, max_size=3))
        def select(self, chosen):
            document.select(map(node, chosen))

        @rule(kind=kinds)
        def add(self, kind):
            commands.add(kind())

        @rule(kind=kinds, x=picks, y=picks)
        def add_loose(self, kind, x, y):
            commands.add_at(kind(), (x, y))

        @rule(start=picks, end=picks)
        def connect(self, start, end):
            document.attempt("", lambda d: edits.connect(d, Wire(node(start), node(end))))

        @rule(pick=picks, action=st.sampled_from(["insert", "cut"]))
        def on_a_wire(self, pick, action):
            if wires := app.design.wires:
                wire = wires[pick % len(wires)]
                if action == "insert":
                    commands.insert(wire)
                else:
                    document.attempt("", lambda design: edits.remove(design, (), [wire]))

        @rule(
            name=st.sampled_from(
                ["delete", "cut", "copy", "paste", "duplicate", "toggle_bypass", "arrange"]
            )
        )
        def command(self, name):
            getattr(commands, name)()

        @rule(copies=st.integers(2, 4))
        def repeat(self, copies):
            document.attempt("", lambda d: fragments.repeat(d, document.selection, copies))

        @rule(pick=picks, steps=st.integers(-3, 2))
        def resize(self, pick, steps):
            commands.step_widths(commands.widths_with(node(pick)), steps)

        @rule(pick=picks, name=st.text(st.characters(codec="utf-8"), max_size=8), x=picks, y=picks)
        def rename_and_move(self, pick, name, x, y):
            commands.rename(node(pick), name)
            document.attempt("", lambda design: edits.move(design, {node(pick): (x, y)}))

        @rule(depth=st.integers(0, 9))
        def set_depth(self, depth):
            document.attempt("", lambda design: stack.set_depth(design, depth))

        @rule()
        def repair(self):
            for problem in [problem for problem in document.problems if problem.repair][:1]:
                document.repair(problem.repair)

        @rule(back=st.integers(1, 3), forward=st.integers(0, 3))
        def undo_and_redo(self, back, forward):
            app.keys(*["Ctrl+Z"] * back, *["Ctrl+Shift+Z"] * forward)

        @invariant()
        def the_scene_shows_the_design(self):
            design = app.design
            survey = Survey(design, document.dataset.signature)
            assert scene.nodes.keys() == design.by_id.keys()
            assert scene.wires.keys() == set(design.wires)
            assert len(scene.items()) == len(design.nodes) + 2 * len(design.wires)
            assert {i for i, item in scene.nodes.items() if item.selected} == set(
                document.selection
            )
            for each in design.nodes:
                item, facts = scene.nodes[each.id], survey.facts.get(each.id)
                assert item.card.title == str(each.title)
                assert each.position in (None, (item.x(), item.y()))
                if facts and facts.count:
                    assert item.card.footer.startswith(f"{facts.count:,} parameter")
            for wire, item in scene.wires.items():
                assert item.route.start[0] == scene.nodes[wire.source].x() + WIDTH
                assert item.route.end[0] == scene.nodes[wire.target].x()
            for a, b in combinations(design.nodes, 2):
                areas = [QRectF(*scene.corners[each.id], WIDTH, HEIGHT) for each in (a, b)]
                assert (a.position and b.position) or not areas[0].intersects(areas[1])

        @invariant()
        def the_total_is_the_number_of_weights(self):
            survey = Survey(app.design, document.dataset.signature)
            trained = (a for key, a in Weights(survey).named().items() if "running" not in key)
            assert app.build.editor.parameters.total.text() == f"{sum(map(np.size, trained)):,}"

        def teardown(self):
            engine.save_project(document.project, tmp_path / "edited.mlp.json")
            assert engine.load_project(tmp_path / "edited.mlp.json") == document.project
            while document.history.index:
                document.undo()
            assert document.project == start.project

    seeded = settings(
        max_examples=25,
        stateful_step_count=25,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Editing, settings=seeded)
