"""The settings of the selected nodes, and their count worked out."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic.fields import FieldInfo

from engine.design.graph import INPUT, OUTPUT, Node
from engine.layers import Dense, Layer
from engine.shapes import shape_text
from playground.build.panels.node_settings import WIDTH_STEPPING, change_nodes
from playground.build.panels.section import Section
from playground.state.document import Document
from playground.widgets.form import Form, titled_fields
from playground.widgets.layouts import column
from playground.widgets.text import label, say, tr


def _fields_of(kinds: Sequence[type[Layer]]) -> dict[str, FieldInfo]:
    """A kind's own settings come first. A name with two meanings, such as stride, is left out."""
    fields: dict[str, FieldInfo] = {}
    ambiguous = set()
    for kind in kinds:
        own = titled_fields(kind)
        for name in sorted(own, key=lambda name: name not in kind.__annotations__):
            if fields.setdefault(name, own[name]).annotation != own[name].annotation:
                ambiguous.add(name)
    return {name: field for name, field in fields.items() if name not in ambiguous}


class Inspector(Section):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "")
        self.about, self.arithmetic = label(role="caption", wrap=True), label(wrap=True)
        self._forms: dict[tuple[type[Layer], ...], Form] = {}
        """One for each mixture of kinds that has been selected."""
        self.form: Form | None = None
        self._holder = column()
        document.selection_changed.connect(self.refresh)
        self.fill(self.about, self._holder, self.arithmetic)

    @property
    def nodes(self) -> list[Node]:
        return [self.document.design[node_id] for node_id in self.document.selection]

    def _commit(self, name: str, change: Callable[[Any], Any]) -> None:
        change_nodes(self.document, self.nodes, name, change)

    def prepare(self) -> Iterator[None]:
        """Make the commonest form, which an insert would otherwise wait for."""
        if (Dense,) not in self._forms:
            (form := self._form_for([Dense()])).hide()
            form.show_values([Dense()])
            form.ensurePolished()
            yield

    def _form_for(self, layers: list[Layer]) -> Form:
        kinds = tuple(sorted({type(layer) for layer in layers}, key=lambda kind: kind.label))
        if kinds not in self._forms:
            self._forms[kinds] = Form(_fields_of(kinds), self._commit, WIDTH_STEPPING)
            self._holder.addWidget(self._forms[kinds])
        return self._forms[kinds]

    def refresh(self) -> None:
        nodes = self.nodes
        form = self._form_for([node.layer for node in nodes]) if nodes else None
        if self.form and self.form is not form:
            self.form.hide()
        self.form = form
        if form:
            form.show_values(list(dict.fromkeys(node.layer for node in nodes)))
            form.setVisible(bool(form.editors))
        if len(nodes) == 1:
            self.heading.setText(say(nodes[0].title))
            self.about.setText(self._about(nodes[0]))
        elif nodes:
            self.heading.setText(tr("{count} nodes", count=len(nodes)))
            self.about.setText(tr("A change applies to each that has the setting."))
        else:
            self.heading.setText(tr("Whole network"))
            self.about.setText(tr("Click a node to change it."))
        self.arithmetic.setText(self._worked_out(nodes))
        self.arithmetic.setVisible(bool(self.arithmetic.text()))

    def _about(self, node: Node) -> str:
        lines = [tr(node.layer.summary)]
        if node.id in (INPUT, OUTPUT):
            lines.append(tr("Double-click its number to count with another size."))
        elif facts := self.document.survey.facts.get(node.id):
            inputs = ", ".join(shape_text(shape) for shape in facts.site.inputs)
            lines.append(
                tr("In: {inputs}. Out: {output}.", inputs=inputs, output=shape_text(facts.shape))
            )
        return "\n".join(lines)

    def _worked_out(self, nodes: list[Node]) -> str:
        facts = self.document.survey.facts
        counted = [
            facts[n.id]
            for n in nodes or self.document.design.order
            if n.id in facts and facts[n.id].count
        ]
        if not counted:
            return ""
        terms = [f"{each.count:,}" for each in counted]
        terms = [*terms[:4], "…", *terms[-2:]] if len(terms) > 8 else terms
        return tr(
            "{arithmetic} = {count:,} parameters",
            arithmetic=counted[0].arithmetic if len(counted) == 1 else " + ".join(terms),
            count=sum(each.count for each in counted),
        )
