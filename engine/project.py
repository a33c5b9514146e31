"""A project: all that a person chooses, as one immutable value."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from pydantic import Field, PositiveInt, field_validator

from engine.data.dataset import Dataset, DataSettings
from engine.data.source import ShapeOnly
from engine.decisions.decision import CALIBRATIONS
from engine.decisions.thresholds import Rule
from engine.design.graph import Design
from engine.design.stack import restyle
from engine.settings import Choice, Hints, Option, Settings
from engine.shapes import Signature
from engine.training.metrics import METRICS
from engine.training.settings import TrainingSettings

MAX_PARTNERS = 4
AUTO_METRIC = Option("Auto", "Accuracy or R², or one that allows for a rare class.")


class Partner(Settings):
    """Another design that a search has blended in. It trains on the same folds."""

    design: Design
    training: TrainingSettings


class Choosing(Settings):
    """What a search did to find a project, and how far that flatters its out-of-fold scores."""

    designs: PositiveInt
    optimism: dict[str, Annotated[float, Field(ge=0, le=1e6)]]
    """By metric, as `Metric.optimism` gives it."""

    def __hash__(self) -> int:
        return hash(self.designs)


class Project(Settings):
    data: DataSettings = Field(default_factory=DataSettings)
    design: Design = Field(default_factory=Design)
    training: TrainingSettings = Field(default_factory=TrainingSettings)
    budget: Annotated[
        int | None,
        Field(
            ge=1, le=10**15, title="Budget", description="A number of parameters to stay within."
        ),
        Hints(presets=(None, 150, 1000, 10_000, 100_000, 1_000_000), none_label="none"),
    ] = None
    blend: Annotated[tuple[Partner, ...], Field(max_length=MAX_PARTNERS)] = ()
    choosing: Choosing | None = None
    metric: Annotated[
        str,
        Choice({"auto": AUTO_METRIC, **METRICS}),
        Field(title="Metric", description="The score to lead with. Training does not change."),
    ] = "auto"
    threshold: Annotated[
        str | None,
        Field(title="Threshold"),
        Field(
            description="Which rows get the positive class: 0.3, recall=0.8, precision=0.9, "
            "top=0.1, or cost=5 if a miss costs 5 false alarms."
        ),
        Hints(none_label="none"),
    ] = None
    positive: Annotated[
        str | None, Field(title="Looking for", description="The class that a threshold picks out.")
    ] = None
    calibrate: Annotated[
        str,
        Choice(CALIBRATIONS),
        Field(title="Probabilities", description="Whether they are fitted to the validation rows."),
    ] = "auto"

    @field_validator("threshold", mode="before")
    @classmethod
    def _is_a_rule(cls, given: object) -> str | None:
        try:
            return None if given is None else str(Rule.parse(str(given)))
        except ValueError:
            raise ValueError("write 0.3, recall=0.8, precision=0.9, top=0.1 or cost=5") from None

    @field_validator("positive", mode="before")
    @classmethod
    def _is_text(cls, given: object) -> str | None:
        return None if given is None else str(given)

    def __repr__(self) -> str:
        layers = [node.layer for node in self.design.order if not node.is_end]
        words = [
            f"{x.kind} {getattr(x, x.width_field)}" if x.width_field else x.kind for x in layers
        ]
        network = " → ".join([*words[:6], *"…" * (len(words) > 6), "output"])
        facts = [str(self.data.source.title), network, f"{self.training.horizon:,} epochs"]
        return f"<Project: {', '.join(facts + [f'{self.members} networks'] * (self.members > 1))}>"

    @property
    def asked(self) -> dict[str, str | None]:
        """The settings that say how the answers are used. They change no weight."""
        return {
            name: getattr(self, name) for name in ("metric", "threshold", "positive", "calibrate")
        }

    @property
    def recipes(self) -> list[Project]:
        """One plain project for each design whose members are averaged, its own first."""
        own = self.changed(blend=()) if self.blend else self
        return [own, *(own.changed(**dict(partner)) for partner in self.blend)]

    @property
    def members(self) -> int:
        return self.data.folds * (1 + len(self.blend))

    def member(self, number: int) -> Project:
        """Return one member as a plain project, for a run on its own fold of the data alone."""
        design, fold = divmod(number, self.data.folds)
        recipe = self.recipes[design].with_next_seed(fold)
        return recipe.changed(data=self.data.changed(folds=1))

    def blended_with(self, others: Iterable[Project]) -> Project:
        return self.changed(blend=[Partner(design=o.design, training=o.training) for o in others])

    def led_by(self, design: int) -> Project:
        """Return the same blend, with another of its designs as the project's own."""
        recipes = self.recipes
        return recipes.pop(design).blended_with(recipes)

    def in_each(self, edit: Callable[[Project], Project]) -> Project:
        """Make an edit to its own design and training, and to each of those in its blend."""
        own, *others = map(edit, self.recipes)
        return own.blended_with(others) if others else own

    def trained_as(self, other: Project) -> Project:
        """Return the project with the training settings of one that it `continues`."""
        trainings = (recipe.training for recipe in other.recipes)
        return self.in_each(lambda recipe: recipe.changed(training=next(trainings)))

    def edited_from(self, before: Project) -> Project:
        """A search chose for one design on some data, so a change to either ends its choice."""
        found = (self.blend, self.choosing)
        if not any(found) or found != (before.blend, before.choosing):
            return self
        is_same = self.data == before.data and self.design.structure == before.design.structure
        return self if is_same else self.changed(blend=(), choosing=None)

    def with_settings(self, /, **settings: Any) -> Project:
        """Change settings by name, wherever they live: data, its source, training or all layers."""

        def take[S: Settings](part: S) -> S:
            names = settings.keys() & type(part).model_fields
            return part.changed(**{name: settings.pop(name) for name in names}) if names else part

        # Training comes first, so that `seed` means its seed and not a generated set's.
        project = take(self.changed(training=take(self.training)))
        data = take(project.data)
        data = data.changed(source=take(data.source))
        design = restyle(project.design, **settings) if settings else project.design
        return project.changed(data=data, design=design)

    def with_next_seed(self, offset: int) -> Project:
        def moved(recipe: Project) -> Project:
            seed = (recipe.training.seed + offset) % 2**31
            return recipe.changed(training=recipe.training.changed(seed=seed))

        return self.in_each(moved)

    def signature(self, dataset: Dataset | None) -> Signature | None:
        """Return the sizes of the data, if it is loaded or is only a shape."""
        if isinstance(self.data.source, ShapeOnly):
            return self.data.source.signature
        return dataset.signature if dataset else None

    def continues(self, other: Project) -> bool:
        """Whether a run of `other` can go on as a run of this project."""
        pairs = zip(self.recipes, other.recipes, strict=False)
        return (self.data, len(self.blend)) == (other.data, len(other.blend)) and all(
            one.training.identity == two.training.identity
            and (one.design is two.design or one.design.structure == two.design.structure)
            for one, two in pairs
        )
