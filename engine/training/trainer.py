"""The training loop. `_step` and `_update` are the learning; the rest is a run's bookkeeping."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from math import isfinite
from time import perf_counter

import numpy as np
from numpy.typing import DTypeLike

from engine.data.dataset import Dataset, Rows
from engine.design.graph import Design
from engine.design.survey import Survey
from engine.layers.operation import TRAINING, Mode, Tensor
from engine.network.inference import Inference
from engine.network.weights import Weights
from engine.shapes import Array, aligned_zeros
from engine.speed.threads import ONE_BLAS_THREAD, Crew, automatic_threads
from engine.training.averaging import follow
from engine.training.batch import Batch
from engine.training.checks import require_trainable
from engine.training.divergence import Divergence, locate_divergence
from engine.training.history import Curve, History
from engine.training.optimisers import OPTIMISERS, SGD, Optimiser, clip, penalise
from engine.training.schedules import SCHEDULES
from engine.training.scoring import Scorer
from engine.training.settings import TrainingSettings
from engine.training.shards import Shards, shard_count
from engine.training.state import Checkpoint, Counters, RandomState, Stop, TrainerState, WeightsId

RUNNING_AVERAGE_MOMENTUM = 0.1
REUSING = replace(TRAINING, reuses=True)


class Trainer:
    """Trains one network. The result never depends on pauses, watching or the number of cores."""

    def __init__(
        self,
        design: Design,
        dataset: Dataset,
        settings: TrainingSettings,
        weights: Mapping[str, Array] | None = None,
        dtype: DTypeLike = np.float32,
    ) -> None:
        self.survey = Survey(design, dataset.signature)
        require_trainable(self.survey, settings, dataset)
        self.dataset, self.settings = dataset, settings
        self.weights = Weights(self.survey, dtype)
        self._crew = Crew()
        if weights is None:
            with ONE_BLAS_THREAD:
                self.weights.initialise(settings.seed)
        else:
            self.weights.load(weights)
        self.explorer = Weights(self.survey, dtype) if settings.averaging else self.weights
        """The weights that the optimiser moves. With averaging, `weights` is their mean."""
        self.explorer.flat[...] = self.weights.flat
        self.gradients = aligned_zeros(self.weights.flat.shape, dtype)
        self.optimiser = self._new_optimiser()
        self.schedule = SCHEDULES[settings.schedule](settings)
        self.rng = np.random.default_rng(settings.seed)
        self._rngs = [self.rng]
        """One for each shard of a batch. The first also shuffles the rows."""

        self.steps = 0
        self.seconds = 0.0
        self.stopped: Stop | None = None
        self.divergence: Divergence | None = None
        self.history = History()
        self._rows = len(dataset.train)
        self._epochs = self._cursor = self._stale_epochs = self._summed_rows = 0
        self._loss_sum, self._revision = 0.0, 0
        self._order = np.arange(self._rows)
        self._batches: dict[int, Batch | Shards] = {}
        self._scorer: Scorer | None = None
        self.best = self.safe = self._checkpoint()
        self._set_aside: Checkpoint | None = None
        """The latest weights, while early stopping has put the best in their place."""
        self._start_curves()
        self._check_epochs()

    @property
    def epoch(self) -> float:
        return self._epochs + self._cursor / self._rows

    @property
    def threads(self) -> int:
        """The most that it may use. Small networks use one."""
        return self.settings.threads or automatic_threads()

    @property
    def holds_best(self) -> bool:
        return self._set_aside is not None

    @property
    def weights_id(self) -> WeightsId:
        if self.holds_best:
            return WeightsId("best", self.best.step, self.best.epoch, self._revision)
        return WeightsId("latest", self.steps, self.epoch, self._revision)

    def run(self, keep_going: Callable[[], bool] = lambda: True) -> None:
        """Take steps until training stops by itself or `keep_going`, asked after each, says no."""
        with np.errstate(all="ignore"), ONE_BLAS_THREAD, self._crew.at_work(self.threads):
            started = perf_counter()
            if self._set_aside and not self.stopped:
                self._go_back_to(self._set_aside)
            while not self.stopped:
                self._step()
                if not keep_going():
                    break
            self.seconds += perf_counter() - started

    def step(self) -> None:
        self.run(lambda: False)

    def _step(self) -> None:
        """Learn from the next batch of the shuffled rows, and keep count."""
        start, rows = self._cursor, self._rows
        if start == 0:
            self.rng.shuffle(self._order)
        stop = min(start + self.settings.batch_size, rows)
        if stop == rows - 1 and self.survey.batch_normalised:
            stop += 1  # one row alone has no variance, so it joins the batch before it
        size = stop - start
        batch = self._batches.get(size) or self._compile(size)
        factor = self.schedule.factor(self._epochs + start / rows, self._epochs + stop / rows)

        loss = batch.learn(self._order[start:stop])
        if not isfinite(loss):
            self._diverge(self.steps + 1, batch.outputs)
            return
        self._update(self.settings.lr * factor, batch.statistics)

        self.steps += 1
        self._cursor = stop
        self._loss_sum += loss * size
        self._summed_rows += size
        if stop == rows:
            self._end_epoch()
        elif 50 * size <= self._summed_rows <= 2 * (rows - stop) and self._summed_rows >= rows / 10:
            # Long epochs get several points, but no last one of a few batches, which is noise.
            self._record_train_loss()

    def _update(self, rate: float, statistics: Array) -> None:
        """Move the weights against their gradients, and the averages towards the batch's."""
        settings, flat = self.settings, self.explorer.flat
        if settings.l1 or settings.l2:
            part = self.weights.penalised
            penalise(flat[part], self.gradients[part], settings.l1, settings.l2)
        if settings.clip:
            clip(self.gradients[self.weights.trained], settings.clip)
        self.optimiser.step(rate, settings.weight_decay)
        if statistics.size:
            running = flat[self.weights.statistics]
            running += RUNNING_AVERAGE_MOMENTUM * (statistics - running)
        if settings.averaging:
            follow(self.weights.flat, flat, self.steps + 1)

    def _compile(self, size: int) -> Batch | Shards:
        batch = partial(
            Batch, self.survey, self.explorer, self.dataset, self.settings, mode=REUSING
        )
        if (count := shard_count(self.survey, size)) == 1:
            self._batches[size] = batch(size, self.gradients, self.rng, crew=self._crew)
        else:
            self._rngs += self.rng.spawn(max(count - len(self._rngs), 0))
            self._batches[size] = Shards(
                batch, size, self.gradients, self._rngs[:count], self._crew
            )
        return self._batches[size]

    def _new_optimiser(self) -> Optimiser:
        kind = SGD if self.survey.head == "step" else OPTIMISERS[self.settings.optimizer]
        trained = self.weights.trained
        optimiser = kind(self.explorer.flat[trained], self.gradients[trained], self._crew)
        optimiser.rate_factors = [
            (self.explorer.flat[place], p.rate_factor)
            for place, p in self.weights.located
            if p.rate_factor != 1
        ]
        return optimiser

    def scorer(self, rows: Rows) -> Scorer:
        return Scorer(Inference(self.survey, self.weights), self.dataset, rows, self.settings)

    def _start_curves(self) -> None:
        # BatchNorm's running averages mean nothing yet, so the start is scored as training sees it.
        mode = Mode(batch_statistics=bool(self.survey.batch_normalised))
        inference = Inference(self.survey, self.weights, mode)

        def score(rows: Rows) -> Scorer:
            return Scorer(inference, self.dataset, rows.sample(256), self.settings)

        if isfinite(loss := score(self.dataset.train).loss()):
            self.history.train_loss.append(0, loss)
        if self._validate() and mode.batch_statistics and self.dataset.validation:
            self.history.validation_loss = Curve()
            self.history.validation_loss.append(0, score(self.dataset.validation).loss())

    def _record_train_loss(self) -> None:
        self.history.train_loss.append(self.epoch, self._loss_sum / self._summed_rows)
        self._loss_sum, self._summed_rows = 0.0, 0

    def _end_epoch(self) -> None:
        self._record_train_loss()
        self._epochs, self._cursor = self._epochs + 1, 0
        if not self._validate():
            assert self._scorer
            self._diverge(self.steps, self._scorer.inference.latest_outputs)
        elif 0 < self.settings.patience <= self._stale_epochs:
            self._finish("early")
        else:
            self._check_epochs()

    def _validate(self) -> bool:
        """Record the validation loss and, if all is finite, take a checkpoint."""
        # With no validation rows, a few training rows still show whether the weights are sound.
        self._scorer = self._scorer or self.scorer(
            self.dataset.validation or self.dataset.train.sample(32)
        )
        loss = self._scorer.loss()
        if not (isfinite(loss) and np.isfinite(self.weights.flat).all()):
            return False
        self.safe = self._checkpoint()
        if self.dataset.validation:
            self.safe = replace(self.safe, loss=loss, score=(score := self._scorer.score()))
            self.history.validation_loss.append(self.epoch, loss)
            self.history.validation_score.append(self.epoch, score)
        if loss < self.best.loss or not self.dataset.validation:
            self.best, self._stale_epochs = self.safe, 0
        else:
            self._stale_epochs += 1
        return True

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self.weights.flat.copy(), self.steps, self.epoch)

    def _check_epochs(self) -> None:
        limited = self.settings.epochs is not None or self.schedule.ends_at_zero
        if limited and self._epochs >= self.settings.horizon:
            self._finish("epochs")

    def _finish(self, reason: Stop) -> None:
        self.stopped = reason
        if self.settings.patience and not self.holds_best:
            self._set_aside = self.latest()
            self.weights.flat[...] = self.best.flat

    def latest(self) -> Checkpoint:
        """Return the newest weights, or the last sound ones if they are not finite."""
        if self._set_aside:
            return self._set_aside
        flat = self.weights.flat
        is_safe = self.steps == self.safe.step and np.array_equal(flat, self.safe.flat)
        return self.safe if is_safe or not np.isfinite(flat).all() else self._checkpoint()

    def _diverge(self, step: int, outputs: Mapping[str, Tensor]) -> None:
        node = locate_divergence(self.survey.design, self.explorer, outputs)
        self.stopped, self.divergence = "diverged", Divergence.of(node, step, self.safe.step)
        self.optimiser = self._new_optimiser()
        self._loss_sum, self._summed_rows = 0.0, 0
        self._go_back_to(self.safe)
        self.explorer.flat[...] = self.safe.flat

    def _go_back_to(self, checkpoint: Checkpoint) -> None:
        self.weights.flat[...] = checkpoint.flat
        self._set_aside, self._revision = None, self._revision + 1
        self._move_to(checkpoint.step, checkpoint.epoch)
        for curve in self.history.curves.values():
            curve.cut_after(checkpoint.epoch)

    def _move_to(self, step: int, epoch: float) -> None:
        self.steps = step
        self._epochs, self._cursor = divmod(round(epoch * self._rows), self._rows)

    def state(self) -> TrainerState | None:
        """Return a copy of all that `restore` needs, unless the weights are not finite."""
        if not np.isfinite(self.weights.flat).all():
            return None
        counters = Counters(
            epochs=self._epochs,
            cursor=self._cursor,
            stale_epochs=self._stale_epochs,
            loss_sum=self._loss_sum,
            summed_rows=self._summed_rows,
            optimiser_steps=self.optimiser.steps,
            generators=tuple(RandomState.of(rng) for rng in self._rngs),
            divergence=self.divergence and (self.divergence.step, self.divergence.node),
        )
        memory, order = self.optimiser.memory.copy(), self._order.astype(np.uint32)
        explorer = self.explorer.flat.copy() if self.settings.averaging else None
        return TrainerState(counters, self.latest(), self.best, self.safe, memory, order, explorer)

    def restore(self, state: TrainerState, holds_best: bool) -> None:
        """Take up a run of the same network on the same rows, exactly where it stood."""
        counters = state.counters
        self.best, self.safe, self.steps = state.best, state.safe, state.latest.step
        self._set_aside = state.latest if holds_best else None
        self.explorer.flat[...] = state.latest.flat if state.explorer is None else state.explorer
        self.weights.flat[...] = (state.best if holds_best else state.latest).flat
        self._epochs, self._cursor = counters.epochs, counters.cursor
        self._loss_sum, self._summed_rows = counters.loss_sum, counters.summed_rows
        self._stale_epochs = counters.stale_epochs
        self._order[...] = state.order
        self._rngs += self.rng.spawn(len(counters.generators) - len(self._rngs))
        for rng, saved in zip(self._rngs, counters.generators, strict=True):
            saved.put_into(rng)
        self._restore_optimiser(state.optimiser, counters.optimiser_steps)
        if counters.divergence:
            step, node = counters.divergence
            self.divergence = Divergence.of(self.survey.design[node], step, self.steps)

    def _restore_optimiser(self, memory: Array, steps: int) -> None:
        self.optimiser = self._new_optimiser()
        if self.optimiser.memory.shape == memory.shape:
            self.optimiser.memory[...], self.optimiser.steps = memory, steps

    def go_to(self, checkpoint: Checkpoint, optimiser: Array, optimiser_steps: int) -> None:
        """Stand at a checkpoint of another trainer, in order to be measured there."""
        self.best = self.safe = checkpoint
        self.weights.flat[...], self._set_aside, self.stopped = checkpoint.flat, None, None
        self._move_to(checkpoint.step, checkpoint.epoch)
        self._restore_optimiser(optimiser, optimiser_steps)

    def continue_from(self, weights: WeightsId, steps: int, epochs: float) -> None:
        """Take up the counts of the run that the initial weights came from, knowing no more."""
        self.best = self.safe = replace(self.safe, step=weights.step, epoch=weights.epoch)
        self._set_aside = self.best if weights.which == "best" else None
        self._move_to(*((steps, epochs) if self.holds_best else (weights.step, weights.epoch)))
        RandomState.of(np.random.default_rng([self.settings.seed, steps])).put_into(self.rng)
        self.rng.shuffle(self._order)
        self._cursor = min(self._cursor, max(self._rows - 2, 0))  # BatchNorm needs two rows

    def apply(self, settings: TrainingSettings) -> None:
        """Change settings in mid-run. Those that make up a run's identity cannot change.

        A batch size that this network cannot train with raises InputError and changes nothing.
        """
        if settings.identity != self.settings.identity:
            raise ValueError("the seed, the loss and averaging cannot change during a run")
        if settings.batch_size != self.settings.batch_size:
            require_trainable(self.survey, settings, self.dataset)
        old, self.settings = self.settings, settings
        self.history.note_changes(old, settings, self.steps, self.epoch)
        if settings.optimizer != old.optimizer:
            self.optimiser = self._new_optimiser()
        if settings.batch_size != old.batch_size:
            self._batches.clear()
        self.schedule = SCHEDULES[settings.schedule](settings)
        if not self.stopped:
            self._check_epochs()

    def resume(self) -> None:
        """Lift a stop, so that `run` goes on if the settings leave it anything to do."""
        if self.stopped:
            self.stopped, self.divergence, self._stale_epochs = None, None, 0
            self._check_epochs()
