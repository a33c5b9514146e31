"""The ways to vary a rival, as a menu. One click makes a new rival, or changes one in place."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu

from engine.layers.activations import ACTIVATIONS
from engine.layers.initialisers import INITIALISERS
from engine.project import Project
from engine.runs import rivals
from engine.settings import Kind, hints_of
from engine.templates import TEMPLATES, template
from engine.training.optimisers import OPTIMISERS
from engine.training.settings import TrainingSettings
from playground.widgets.text import as_tooltip, no_mnemonic, tr

Edit = Callable[[Project], Project]
Choose = Callable[[str, Edit], object]
"""Takes a name for the result, and the edit."""


def add_item(menu: QMenu, text: str, run: Callable[[], object], hint: str = "") -> None:
    action = menu.addAction(no_mnemonic(text))
    action.setToolTip(as_tooltip(hint))
    action.triggered.connect(lambda: run())


def add_submenu(menu: QMenu, title: str) -> QMenu:
    menu.addMenu(submenu := QMenu(title, menu, toolTipsVisible=True))
    return submenu


def refill(menu: QMenu) -> None:
    for child in menu.children():
        if isinstance(child, QMenu):
            child.deleteLater()
    menu.clear()


def from_template(name: str, like: Project) -> Project:
    return rivals.from_template(template(name), like)


def add_variations(menu: QMenu, choose: Choose, is_equal: bool) -> None:
    def offer(where: QMenu, name: str, edit: Edit, hint: str = "", text: str = "") -> None:
        add_item(where, text or name, partial(choose, name, edit), hint)

    def kinds(title: str, known: Mapping[str, type[Kind]], edit: Callable[[str], Edit]) -> None:
        submenu = add_submenu(menu, title)
        for key, kind in known.items():
            name = tr("No activation") if key == "none" else tr(kind.label)
            offer(submenu, name, edit(key), tr(kind.summary))

    offer(menu, tr("Deeper"), rivals.deeper, tr("Twice the hidden layers."))
    if is_equal:
        offer(menu, tr("Wider"), rivals.shallower, tr("The same parameters in half the layers."))
    else:
        offer(menu, tr("Wider"), rivals.wider, tr("Twice the units in every layer."))
    text = tr("With BatchNorm and skips")
    offer(menu, tr("BatchNorm + skips"), rivals.with_norm_and_skips, text=text)
    offer(menu, tr("Dropout"), rivals.with_dropout, text=tr("With dropout"))
    menu.addSeparator()
    kinds(tr("Activation"), ACTIVATIONS, lambda key: partial(rivals.restyled, activation=key))
    kinds(
        tr("Initialisation"), INITIALISERS, lambda key: partial(rivals.with_initialiser, name=key)
    )
    kinds(tr("Optimiser"), OPTIMISERS, lambda key: partial(Project.with_settings, optimizer=key))
    rates = add_submenu(menu, tr("Learning rate"))
    for rate in hints_of(TrainingSettings.model_fields["lr"]).presets:
        name = tr("Rate {rate:g}", rate=rate)
        offer(rates, name, partial(Project.with_settings, lr=rate), text=f"{rate:g}")
    menu.addSeparator()
    templates = add_submenu(menu, tr("Template"))
    for group, members in groupby(TEMPLATES.items(), key=lambda item: item[1].group):
        submenu = add_submenu(templates, tr(group))
        for key, each in members:
            offer(submenu, tr(each.label), partial(from_template, key), tr(each.summary))
