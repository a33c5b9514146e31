"""scikit-learn estimators. They only translate: `new_project` and `train` do the work."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

from engine.api import new_project, train
from engine.data.in_memory import TableInMemory, as_frame, is_frame
from engine.data.sources import source_of
from engine.layers import Layer
from engine.messages import InputError
from engine.model import Model
from engine.shapes import Array, Task

MOST_TABLE_COLUMNS = 500
"""A wider array is taken to be pixels or the like, which a table's treatment does not help."""


class EstimatorError(InputError, ValueError, TypeError):
    """Bad input, as both this package and scikit-learn name it."""


@contextmanager
def _checking() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise EstimatorError(error.message) from None
    except (ValueError, TypeError) as error:
        raise EstimatorError("{reason}", reason=str(error)) from error


@dataclass(eq=False, repr=False)
class _Network(BaseEstimator):  # type: ignore[misc]
    """A setting that is None is left to the suggested network, or else to the usual default."""

    hidden: Sequence[int | Layer] | None = None
    conv: Sequence[int] | None = None
    activation: str | None = None
    norm: str | None = None
    dropout: float | None = None
    optimizer: str | None = None
    lr: float | None = None
    batch_size: int | None = None
    epochs: int | None = None
    patience: int | None = None
    schedule: str | None = None
    loss: str | None = None
    weight_decay: float | None = None
    l1: float | None = None
    l2: float | None = None
    folds: int | None = None
    validation: float | None = None
    scale: str | None = None
    ramps: int | None = None
    threads: int | None = None
    table: Mapping[str, Any] | None = None
    seed: int | None = None
    random_state: int | None = None
    """scikit-learn's name for `seed`, which its tools set."""

    _task: ClassVar[Task]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _checked(self, X: Any, reset: bool) -> Any:
        """Frames keep their types, which scikit-learn's own check would make one."""
        if not is_frame(X):
            X = check_array(
                X,
                dtype=None,
                ensure_all_finite="allow-nan",
                allow_nd=True,
                ensure_min_samples=1 + reset,
            )
        validate_data(self, X, reset=reset, skip_check_array=True)
        return X

    def _is_table(self, X: Any) -> bool:
        if is_frame(X) or X.ndim > 2:
            return is_frame(X)
        return bool(X.shape[1] <= MOST_TABLE_COLUMNS)

    def _fit(self, X: Any, y: Any) -> Self:
        source = source_of((as_frame(X) if self._is_table(X) else X, y))
        if isinstance(source, TableInMemory):  # numbers were chosen by the caller, not guessed at
            numbers = [name for name, cells in source.rows.x.columns.items() if not cells.texts]
            source = source.with_columns({*numbers} - {*source.columns}, role="feature")
        settings = {name: value for name, value in self.get_params().items() if value is not None}
        if "random_state" in settings:
            settings["seed"] = settings.pop("random_state")
        if not settings.keys() & {"patience", "threshold", "class_weights", "validation"}:
            settings |= {"validation": 0} if self.hidden is not None else {}
        project = new_project(source, **settings, task=self._task, test=0)
        self.model_ = train(project)
        self.model_.require_sound()
        return self

    @property
    def _precise(self) -> Model:
        """In float32, the last digit of a row's answer depends on the rows that come with it."""
        members = tuple(replace(member, dtype=np.float64) for member in self.model_.members)
        return replace(self.model_, members=members)

    def _rows(self, X: Any) -> Any:
        check_is_fitted(self)
        with _checking():
            X = self._checked(X, reset=False)
        inputs = self.model_.encoders[0].inputs
        if inputs.kind != "table":
            return np.asarray(X) if np.asarray(X).dtype.kind in "biuf" else as_frame(X)
        names = getattr(self, "feature_names_in_", None)
        return as_frame(X) if is_frame(X) or names is None else as_frame(X).set_axis(names, axis=1)


@dataclass(eq=False, repr=False)
class Classifier(ClassifierMixin, _Network):  # type: ignore[misc]
    """A network that predicts a class. With no arguments it is the suggested one for the data.

    The settings are those of `engine.new_project`. After `fit`, `model_` is an `engine.Model`.
    """

    class_weights: str | Sequence[float] | None = None
    threshold: float | str | None = None
    positive: object = None

    _task = "classification"

    def fit(self, X: Any, y: Any) -> Self:
        with _checking():
            X, labels = self._checked(X, reset=True), column_or_1d(y, warn=True)
            assert_all_finite(labels, input_name="y")
            check_classification_targets(labels)
            self.classes_ = np.unique(labels)
            return self._fit(X, y)

    def predict_proba(self, X: Any) -> Array:
        rows = self._rows(X)
        with _checking():
            return self._precise.predict_proba(rows, anyway=True)

    def predict(self, X: Any) -> Array:
        probabilities = self.predict_proba(X)
        return np.asarray(self.classes_[self.model_.decision.classes(probabilities)])


class Regressor(RegressorMixin, _Network):  # type: ignore[misc]
    """A network that predicts quantities. With no arguments it is the suggested one for the data.

    The settings are those of `engine.new_project`. After `fit`, `model_` is an `engine.Model`.
    """

    _task = "regression"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        with _checking():
            X = self._checked(X, reset=True)
            if y is None:
                raise ValueError("Regressor requires y to be passed, but the target y is None")
            values = check_array(y, ensure_2d=False, dtype=float, input_name="y")
            return self._fit(X, y.astype(float) if hasattr(y, "iloc") else values)

    def predict(self, X: Any) -> Array:
        rows = self._rows(X)
        with _checking():
            return self._precise.predict(rows, anyway=True)
