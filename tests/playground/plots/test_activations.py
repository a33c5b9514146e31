import pytest

from engine.analysis.sweeps import varied
from engine.runs.overlay import Overlay


@pytest.mark.parametrize("depth", [5, 30])
def test_an_overlay_fills_the_rows_of_the_layers_that_it_has(app, depth):
    reading, plot = app.document.run.track.first_reading, app.build.activations
    app.load(varied(app.document.project, {"depth": depth}))
    plain = plot.chart.grab().toImage()
    app.training.overlays.show("shallow", Overlay("shallow", layers=reading))
    ((_, shares),) = plot.overlaid
    assert (shares.sum(axis=1) > 0.9).tolist() == [i in reading.ids for i in plot.value.reading.ids]
    assert plot.chart.grab().toImage() != plain
