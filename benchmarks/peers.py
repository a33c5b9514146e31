"""Each contender as a function that trains for a while and returns the steps that it took.

All of them shuffle, gather batches, compute the loss and use Adam in float32.
"""

import warnings
from collections.abc import Callable, Iterator
from itertools import pairwise
from time import perf_counter

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.workloads import Workload
from engine import Project
from engine.data.dataset import Dataset
from engine.design.survey import Survey
from engine.shapes import size
from engine.training.trainer import Trainer

Contender = Callable[[float], int]


def repeated(step: Callable[[], object], seconds: float) -> int:
    end, steps = perf_counter() + seconds, 0
    while perf_counter() < end:
        step()
        steps += 1
    return steps


def batches(dataset: Dataset, batch: int) -> Iterator[np.ndarray]:
    rng = np.random.default_rng(0)
    while True:
        yield from rng.permutation(len(dataset.train)).reshape(-1, batch)


def ours(project: Project, dataset: Dataset, threads: int | None) -> Contender:
    trainer = Trainer(project.design, dataset, project.training.changed(threads=threads))

    def run(seconds: float) -> int:
        before, end = trainer.steps, perf_counter() + seconds
        trainer.run(lambda: perf_counter() < end)
        assert not trainer.stopped
        return trainer.steps - before

    return run


def pytorch(work: Workload, dataset: Dataset, threads: int) -> Contender:
    import torch
    from torch import nn

    class Skip(nn.Sequential):
        def forward(self, x):
            return x + super().forward(x)

    settings, shape = work.settings, dataset.signature.input_shape
    layers: list[nn.Module] = []
    for before, after in pairwise((shape[0], *work.conv)):
        layers += [nn.Conv2d(before, after, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)]
    layers += [nn.Flatten()] if work.conv else []
    widths = (work.flat_inputs, *work.hidden)
    for before, after in pairwise(widths):
        block = [nn.Linear(before, after), *([nn.BatchNorm1d(after)] if "norm" in settings else [])]
        block.append(nn.Tanh() if settings.get("activation") == "tanh" else nn.ReLU())
        block += [nn.Dropout(settings["dropout"])] if "dropout" in settings else []
        layers += [Skip(*block)] if "skip" in settings and before == after else block
    network = nn.Sequential(*layers, nn.Linear(widths[-1], dataset.signature.outputs))
    x = torch.from_numpy(dataset.train.x).reshape(-1, *shape)
    if work.conv:  # its faster layout on a processor
        network = network.to(memory_format=torch.channels_last)
        x = x.contiguous(memory_format=torch.channels_last)
    binary = work.classes == 2
    y = torch.from_numpy(dataset.train.y)
    y, loss = (y[:, None].float(), nn.BCEWithLogitsLoss()) if binary else (y, nn.CrossEntropyLoss())
    if settings.get("optimizer") == "momentum":
        optimiser = torch.optim.SGD(network.parameters(), 0.001, momentum=0.9, fused=True)
    else:
        optimiser = torch.optim.Adam(network.parameters(), fused=True)
    order = batches(dataset, work.batch)

    def step() -> None:
        rows = torch.from_numpy(next(order))
        optimiser.zero_grad()
        loss(network(x[rows]), y[rows]).backward()
        optimiser.step()

    def run(seconds: float) -> int:
        torch.set_num_threads(threads)
        return repeated(step, seconds)

    return run


def jitted(work: Workload, dataset: Dataset) -> Contender:
    import jax
    import jax.numpy as jnp
    import optax

    settings, shape, rng = work.settings, dataset.signature.input_shape, np.random.default_rng(0)

    def layer(*weight: int) -> dict[str, jax.Array]:
        w = rng.normal(0, size(weight[:-1]) ** -0.5, weight)
        return {"w": jnp.asarray(w, jnp.float32), "b": jnp.zeros(weight[-1])}

    convs = [layer(3, 3, before, after) for before, after in pairwise((shape[0], *work.conv))]
    widths = (work.flat_inputs, *work.hidden, dataset.signature.outputs)
    dense = [layer(before, after) for before, after in pairwise(widths)]
    running = []
    for each in dense[:-1] if "norm" in settings else ():
        each |= {"gamma": jnp.ones_like(each["b"]), "beta": jnp.zeros_like(each["b"])}
        running.append(jnp.ones((2, len(each["b"]))))

    def loss(parameters, x, y, key):
        convs, (*hidden, last), seen = *parameters, []
        for p in convs:
            x = jax.lax.conv_general_dilated(
                x, p["w"], (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")
            )
            window = (1, 2, 2, 1)
            x = jax.lax.reduce_window(
                jax.nn.relu(x + p["b"]), -jnp.inf, jax.lax.max, window, window, "VALID"
            )
        x = x.reshape(len(x), -1)
        for index, p in enumerate(hidden):
            z = x @ p["w"] + p["b"]
            if "norm" in settings:
                seen.append(moments := jnp.stack([z.mean(0), z.var(0)]))
                z = (z - moments[0]) * jax.lax.rsqrt(moments[1] + 1e-5) * p["gamma"] + p["beta"]
            a = jnp.tanh(z) if settings.get("activation") == "tanh" else jax.nn.relu(z)
            if rate := settings.get("dropout"):
                a *= jax.random.bernoulli(jax.random.fold_in(key, index), 1 - rate, a.shape) / (
                    1 - rate
                )
            x = x + a if "skip" in settings and x.shape == a.shape else a
        z = x @ last["w"] + last["b"]
        if work.classes == 2:
            return optax.sigmoid_binary_cross_entropy(z[:, 0], y).mean(), seen
        return optax.softmax_cross_entropy_with_integer_labels(z, y).mean(), seen

    optimiser = (
        optax.sgd(0.001, 0.9) if settings.get("optimizer") == "momentum" else optax.adam(0.001)
    )

    def update(state, x, y, rows):
        parameters, memory, running, key, _ = state
        key, now = jax.random.split(key) if "dropout" in settings else (key, key)
        (value, seen), gradients = jax.value_and_grad(loss, has_aux=True)(
            parameters, x[rows], y[rows], now
        )
        changes, memory = optimiser.update(gradients, memory)
        running = [0.9 * old + 0.1 * new for old, new in zip(running, seen, strict=True)]
        return optax.apply_updates(parameters, changes), memory, running, key, value

    compiled, order = jax.jit(update, donate_argnums=0), batches(dataset, work.batch)
    x = jnp.asarray(np.moveaxis(dataset.train.x.reshape(-1, *shape), 1, -1))
    y = jnp.asarray(dataset.train.y)
    state = [
        ((convs, dense), optimiser.init((convs, dense)), running, jax.random.key(0), jnp.zeros(()))
    ]

    def step() -> None:
        state[0] = compiled(state[0], x, y, next(order))

    def run(seconds: float) -> int:
        steps = repeated(step, seconds)
        jax.block_until_ready(state[0])
        return steps

    return run


def scikit_learn(work: Workload, dataset: Dataset, threads: int) -> Contender | None:
    """It has no convolution, normalisation or skips, and runs without dropout."""
    from sklearn.neural_network import MLPClassifier

    if work.conv or "norm" in work.settings:
        return None
    solver = "sgd" if "optimizer" in work.settings else "adam"
    activation = work.settings.get("activation", "relu")
    network = MLPClassifier(
        work.hidden,
        activation,
        solver=solver,
        alpha=0,
        batch_size=work.batch,
        max_iter=2,
        warm_start=True,
    )

    def run(seconds: float) -> int:
        before = getattr(network, "t_", 0)  # rows seen; a fit may stop before max_iter
        with threadpool_limits(threads), warnings.catch_warnings(action="ignore"):
            repeated(lambda: network.fit(dataset.train.x, dataset.train.y), seconds)
        return (network.t_ - before) // work.batch

    return run


def products(project: Project, dataset: Dataset, threads: int) -> Contender:
    """Only the matrix products of a step: two for the first layer, and three for each other."""
    survey, calls = Survey(project.design, dataset.signature), []
    for node in survey.layers:
        facts = survey.facts[node.id]
        outputs, *inputs = facts.parameters[0].shape
        columns = project.training.batch_size * size(facts.shape[1:])
        w, a = (
            np.ones((outputs, size(inputs)), np.float32),
            np.ones((size(inputs), columns), np.float32),
        )
        z, dw, da = w @ a, w.copy(), a.copy()
        calls += [(w, a, z), (z, a.T, dw), *([(w.T, z, da)] if calls else [])]

    def step() -> None:
        for left, right, out in calls:
            left.dot(right, out=out)

    def run(seconds: float) -> int:
        with threadpool_limits(threads):
            return repeated(step, seconds)

    return run
