"""The classic results, over several seeds: gradient gaps, digits, XOR and every template.

python -m benchmarks.reference
"""

import argparse
from collections.abc import Sequence

import numpy as np

import engine
from engine.data.dataset import load_dataset
from engine.training.optimisers import gradient_norm
from engine.training.trainer import Trainer

GAPS = [
    ("sigmoid-20", {}),
    ("sigmoid-20", {"init": "he"}),
    ("sigmoid-20-batchnorm", {}),
    ("sigmoid-20-residual", {}),
    ("relu-20", {}),
    ("small-weights-20", {}),
    ("skips-20", {}),
]
CONTRASTS = {"dropout": {"dropout": 0}, "batchnorm": {"norm": "none"}}
"""Templates that make their point beside a version without the feature."""
XOR_SEEDS = 50


def first_gradient_norms(project: engine.Project) -> list[float]:
    """Return the norm of each layer's weight gradient on the first batch of 64 rows."""
    settings = project.training.changed(batch_size=64)
    trainer = Trainer(project.design, load_dataset(project.data), settings)
    trainer.step()
    gradients = trainer.weights.named(trainer.gradients)
    return [gradient_norm(gradients[f"{node.id}.weight"]) for node in trainer.survey.layers]


def gradient_gap(project: engine.Project, seeds: int) -> tuple[float, float, float]:
    """Return the mean log10 of layer 18's norm over layer 3's, and the extremes of all norms."""
    norms = np.array([first_gradient_norms(project.with_settings(seed=s)) for s in range(seeds)])
    return np.log10(norms[:, 17] / norms[:, 2]).mean(), norms.min(), norms.max()


def scores(project: engine.Project, seeds: int) -> dict[str, list[float]]:
    """Return each seed's accuracy or R², on the training rows and on the test rows."""
    runs = [engine.train(project.with_settings(seed=seed)).run.scores for seed in range(seeds)]
    name = "accuracy" if "accuracy" in runs[0]["train"] else "r2"
    return {split: [run[split][name] for run in runs] for split in ("train", "test")}


def distance_from_sine(project: engine.Project) -> float:
    """Return the fit's RMS distance from the curve itself, which has no noise and no outliers."""
    x = np.linspace(-1, 1, 200)
    errors = engine.train(project).predict(x[:, None]) - np.sin(2 * np.pi * x)
    return float(np.sqrt(np.mean(errors**2)))


def print_losses(seeds: int) -> None:
    """Accuracy and R² hide what these two templates are about."""
    for loss in ("huber", "mse"):
        fits = (engine.template("huber").with_settings(loss=loss, seed=s) for s in range(seeds))
        print(f"huber with {loss}: distance {spread([distance_from_sine(fit) for fit in fits])}")
    for loss in ("focal", "cross-entropy"):
        fits = (engine.template("focal").with_settings(loss=loss, seed=s) for s in range(seeds))
        found = [engine.train(fit).run.scores["test"]["balanced_accuracy"] for fit in fits]
        print(f"focal with {loss}: balanced accuracy {spread(found)}")


def spread(values: Sequence[float]) -> str:
    return f"{np.mean(values):.3f} ({min(values):.2f} to {max(values):.2f})"


def print_scores(label: str, project: engine.Project, seeds: int) -> None:
    found = scores(project, seeds)
    print(f"{label:34}train {spread(found['train'])}   test {spread(found['test'])}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = parser.parse_args().seeds

    for name, settings in GAPS:
        gap, least, most = gradient_gap(engine.template(name).with_settings(**settings), seeds)
        label = f"{name} {settings or ''}"
        print(f"{label:34}gap {gap:5.1f}, norms from {least:.0e} to {most:.0e}")
    solved = sum(r2 > 0.99 for r2 in scores(engine.template("xor"), XOR_SEEDS)["train"])
    print(f"\nXOR is solved from {solved} of {XOR_SEEDS} seeds\n")
    print_scores("digits, 128 and 64", engine.new_project("digits", [128, 64], epochs=60), seeds)
    for name, template in engine.TEMPLATES.items():
        if isinstance(template.data, str) and name not in ("huber", "focal"):
            print_scores(name, template.project(), seeds)
        if contrast := CONTRASTS.get(name):
            print_scores(f"{name} {contrast}", template.project().with_settings(**contrast), seeds)
    print_losses(seeds)


if __name__ == "__main__":
    main()
