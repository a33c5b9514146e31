"""The opening line, the tour and the glossary."""

import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from playground.lessons.classroom import built_in_lessons
from playground.lessons.markup import TERM, prose, to_html, to_plain
from playground.shell.glossary import Glossary
from playground.shell.tour import Tour
from playground.widgets.terms import TermLinks, glossary, term_named, terms_in


def test_the_opening_line_leads_on_a_tour_and_stays_away_once_it_has_ended(open_app, tmp_path):
    (tmp_path / "home").mkdir()
    app = open_app()
    tour, outlined = app.views.feature(Tour), []
    assert tour.strip.isVisible() and "spiral" in tour.text.text()
    assert tour.strip.geometry().bottom() < app.views.stack.mapTo(app.views, QPoint()).y()
    app.click(tour.onward)
    while tour.strip.isVisible():
        outlined.append(tour.outline.parentWidget())
        if outlined[-1] is app.views.run_bar.train:
            app.click(outlined[-1])
            assert app.training.playing
            app.training.pause()
        app.click(tour.onward)
    assert len(outlined) == 5 and outlined[0] is app.build.prediction and tour.outline is None
    app.quit()
    app = open_app()
    assert not app.views.feature(Tour).strip.isVisible()
    app.actions["tour"].trigger()
    assert app.views.feature(Tour).strip.isVisible()


def test_a_term_in_the_window_leads_to_its_entry_and_that_to_its_lesson(app):
    details = app.build.editor.parameters.details
    places = {term.id: place for place, term in details.findChild(TermLinks).places}
    assert details.width() - 12 < places["multiply-add"].right() <= details.width()
    app.click(details.mapTo(app.window, places["multiply-add"].center().toPoint()))
    dialog = app.views.feature(Glossary).dialog
    assert dialog.isVisible() and dialog.title.text() == "Multiply-add"
    chart = app.build.activations.chart
    note = QPoint(int(chart.area.right()) - 12, int(chart.area.top() + chart.area.height() / 8) - 8)
    app.click(chart.mapTo(app.window, note))
    assert dialog.title.text() == "Dead unit"
    dialog.search.setText("死神经")
    assert dialog.entries.count() == 1
    dialog.way.click()
    assert app.workbench.visit.file.id == "activations"

    app.activate()
    (text := prose("[[Passes|epoch]]")).setParent(app.views)
    text.show()
    QTest.mouseClick(text, Qt.MouseButton.LeftButton, pos=QPoint(12, text.height() // 2))
    assert app.views.feature(Glossary).dialog.title.text() == "Epoch"
    app.never_ask()


def test_every_entry_has_both_languages_its_own_words_and_somewhere_to_go():
    lessons = {file.id for file in built_in_lessons()}
    for term in glossary().values():
        assert term.name.keys() == term.text.keys() == {"en", "zh"}
        assert term.lesson in lessons or term.screen == "results"
        assert all(term_named(word) is term for word in term.words)
    for file in built_in_lessons():
        for text in re.findall(r'"(?:en|zh)":"(.*?)"', file.lesson.model_dump_json()):
            assert all(term_named(entry or words) for words, entry in TERM.findall(text)), text


def test_the_longest_whole_words_are_linked_and_other_brackets_stay():
    found = terms_in("Dead units, unitless log loss and 8 个死神经元的梯度")
    assert [term.id for *_, term in found] == ["dead-unit", "log-loss", "gradient"]
    assert '<a href="epoch">epochs</a>' in to_html("ten [[epochs]]")
    assert to_plain("[[1, 2]] [[die|dead-unit]]") == "[[1, 2]] die"
