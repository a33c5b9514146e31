import engine
from tests.playground.cli.commands import assert_refused, run


def test_a_search_opens_what_it_found_as_one_undo_step(app, short_search):
    app.load(before := engine.new_project("moons", [1], epochs=1, points=100))
    view = app.compare_page("search")
    app.click(view.start)
    assert view.stop.isVisible()
    app.settle()
    found = app.document.project
    assert (found.data.folds, found.choosing.designs) == (5, len(view.table.lines))
    assert app.document.run.is_trained
    assert view.race.value[0].blend
    assert "allow for it" in view.banner.text.text()

    view.banner.say("A long verdict. " * 40)
    assert view.banner.height() >= view.banner.text.heightForWidth(view.banner.text.width())

    view.table.choose([0])
    app.click(view.keep_one)
    app.settle()
    assert (app.document.project.design, app.document.project.blend) == (before.design, ())
    app.document.undo()
    app.document.undo()
    app.settle()
    assert app.document.project == before
    assert not view.results.isEnabled()


def test_the_command_reports_the_leaderboard_and_saves_the_blend(short_search, tmp_path):
    command = "train --data moons --hidden 1 --epochs 1 --search 600"
    found = run(f"{command} --folds 2 --jobs 1 --json --out", tmp_path / "m.npz").json
    blended = sum(entry["in_blend"] for entry in found["search"]["leaderboard"])
    assert len(engine.load_model(tmp_path / "m.npz").members) == 2 * blended > 0
    assert found["validation"]["intervals"]["accuracy"]
    assert_refused(run(f"{command} --folds 1"), "at least 2 folds")
    assert_refused(run("train --data moons --search 0"), "from 1 to")
