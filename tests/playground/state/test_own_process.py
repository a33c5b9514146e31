import multiprocessing
from functools import partial

import pytest

import engine
from engine.data.new_rows import Contradiction
from engine.export.predictions import write_predictions
from engine.messages import Cancelled, no_progress
from playground.state.own_process import in_own_process

ROWS = "".join(f"{n % 7},{'ab'[n % 2]}\n" for n in range(40))


def predicting(folder, rows):
    (path := folder / "rows.csv").write_text("size,kind\n" + ROWS)
    model = engine.train(engine.new_project(path, [4], epochs=1, folds=1))
    path.write_text("size,kind\n" + rows)
    return partial(write_predictions, model, path, folder / "out.csv", ())


def test_it_writes_the_same_and_tells_its_progress(tmp_path):
    work, shares = predicting(tmp_path, ROWS), []
    written = in_own_process(work, lambda share, message: shares.append(share))
    apart = (tmp_path / "out.csv").read_bytes()
    assert (written.notes, apart) == (work(no_progress).notes, (tmp_path / "out.csv").read_bytes())
    assert written.rows == 40 and max(shares) > 0.8


def test_a_refusal_arrives_whole(tmp_path):
    work = predicting(tmp_path, "large,a\n" * 40)
    with pytest.raises(engine.InputError) as here:
        work(no_progress)
    with pytest.raises(Contradiction) as there:
        in_own_process(work, no_progress)
    assert (str(there.value), there.value.reason) == (str(here.value), here.value.reason)


def test_cancel_ends_the_process_and_leaves_no_file(tmp_path):
    def cancel(share, message):
        raise Cancelled

    others = set(multiprocessing.active_children())
    with pytest.raises(Cancelled):
        in_own_process(predicting(tmp_path, ROWS), cancel)
    for process in set(multiprocessing.active_children()) - others:
        process.join()
    assert [path.name for path in tmp_path.iterdir()] == ["rows.csv"]
