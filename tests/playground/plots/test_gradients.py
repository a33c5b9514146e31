from dataclasses import replace

import numpy as np

from engine.runs.overlay import Overlay


def test_a_deeper_overlay_with_extreme_norms_shares_the_axes(app):
    plot, norms = app.build.gradients, [0, 1e-25, 1e5, np.nan, np.inf, 1, 1, 1]
    reading = replace(app.document.run.track.first_reading, gradient_norms=dict(enumerate(norms)))
    app.training.overlays.show("deep", Overlay("deep", layers=reading))
    scale = plot.chart.y_scale
    assert scale.place(np.array(norms[:3])).tolist() == [scale.low, -25, 5]
    assert scale.low < -25
    assert plot.chart.x_scale.ticks[-1] == (7, "Output")
    assert plot.now_line.item.xData[-1] == 7
    assert not plot.grab().isNull()
