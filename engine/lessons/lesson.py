"""What a lesson file holds. docs/lesson-files.md describes it for teachers."""

from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from engine.lessons.claims import NAME, PLACEHOLDER, Claim, known_measure, measure_of, run_of
from engine.lessons.setups import Setup
from engine.messages import Message
from engine.runs.stored_experiments import MOST_SEEDS
from engine.settings import Settings

YOURS = "yours"
"""In a challenge's goals, the name of the learner's run."""

START = "start"

Objection = Literal["epochs", "rate"]
ScreenName = Literal["build", "inside", "compare", "results"]
VIEWS: dict[ScreenName, tuple[str, ...]] = {
    "build": ("prediction", "loss", "activations", "gradients", "layers", "budget", "code"),
    "inside": ("network", "prediction", "unit", "spaces", "shares"),
    "compare": (
        *("prediction", "activations", "network", "score", "verdict"),
        *("loss", "training-loss", "gradients", "spread"),
    ),
    "results": (),
}


def _by_language(value: Any) -> Any:
    if isinstance(value, dict) and "en" not in value:
        raise ValueError(Message("give the text in English (en) too, or as one plain string"))
    return {"en": value} if isinstance(value, str) else value


Text = Annotated[
    dict[
        Annotated[str, Field(pattern="^[a-z]{2,3}$")],
        Annotated[str, Field(min_length=1, max_length=5000)],
    ],
    BeforeValidator(_by_language),
]


def _at_least(count: int) -> AfterValidator:
    """Pydantic's own min_length also complains whenever one of the items is faulty."""

    def check(items: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(items) < count:
            raise ValueError(Message("give at least {count}", count=count))
        return items

    return AfterValidator(check)


def in_language(text: Text | None, language: str = "en") -> str:
    return text.get(language, text["en"]).strip() if text else ""


class Question(Settings):
    ask: Text
    options: Annotated[tuple[Text, ...], Field(max_length=8), _at_least(2)]
    correct: Annotated[
        frozenset[int],
        BeforeValidator(lambda value: [value] if isinstance(value, int) else value),
        Field(min_length=1),
    ]
    """Counted from 1. With more than one, it is a multiple choice."""
    why: Text | None = None

    @model_validator(mode="after")
    def _answer_is_offered(self) -> Self:
        if not self.correct <= set(range(1, len(self.options) + 1)):
            raise ValueError(Message("correct must be from 1 to {last}", last=len(self.options)))
        return self


class Side(Setup):
    """One run of an experiment. It says how it differs from the experiment's own setup."""

    label: Text


class ExperimentStep(Setup):
    runs: Annotated[
        dict[Annotated[str, Field(pattern=f"^{NAME}$")], Side], Field(min_length=1, max_length=6)
    ]
    shows: Annotated[str, AfterValidator(known_measure)] = "accuracy"
    """The measure that stands beside each run."""
    seeds: Annotated[int, Field(ge=1, le=MOST_SEEDS)] = 3
    """In Compare each run is trained this often, and the text quotes the medians."""
    claims: tuple[Claim, ...] = ()
    losers: tuple[str, ...] = ()
    """The runs that a sceptic would give more epochs, or another rate."""
    concedes: tuple[Objection, ...] = ()
    """The objections that do win, as the text must then say."""
    result: Text
    """Shown afterwards, with each {run.measure} filled in."""
    explore: Text | None = None

    @property
    def quantities(self) -> set[str]:
        quoted = {q for text in self.result.values() for q in PLACEHOLDER.findall(text)}
        claimed = {q for claim in self.claims for q in claim.quantities}
        return quoted | claimed | {f"{name}.{self.shows}" for name in self.runs}

    @model_validator(mode="after")
    def _quotes_its_own_runs(self) -> Self:
        for quantity in self.quantities:
            measure_of(quantity)
            if run_of(quantity) not in self.runs:
                raise ValueError(Message("{name} names no run of this experiment", name=quantity))
        claimed = {run_of(quantity) for claim in self.claims for quantity in claim.quantities}
        if unknown := set(self.losers) - claimed:
            raise ValueError(Message("no claim is about the loser {name}", name=min(unknown)))
        return self

    @property
    def setups(self) -> dict[str, Setup]:
        return {name: side.over(self) for name, side in self.runs.items()}


class Hint(Setup):
    """One way to meet a challenge's goals. It says how it differs from the start."""

    text: Text | None = None


class Challenge(Setup):
    """Its own setup is where the learner starts. The data must stay as it is."""

    goals: Annotated[tuple[Claim, ...], _at_least(1)]
    hints: Annotated[tuple[Hint, ...], Field(max_length=6), _at_least(1)]

    @property
    def quantities(self) -> set[str]:
        return {q for goal in self.goals for q in goal.quantities}

    @model_validator(mode="after")
    def _judges_the_learner(self) -> Self:
        if any(run_of(quantity) != YOURS for quantity in self.quantities):
            raise ValueError("a goal is about the run called yours, as in yours.accuracy")
        return self

    @property
    def setups(self) -> dict[str, Setup]:
        routes = {f"hint {n}": hint.over(self) for n, hint in enumerate(self.hints, 1)}
        return {START: self, **routes}


class Step(Settings):
    title: Text
    belief: Text | None = None
    """A common opinion that the step puts to the test."""
    text: Text | None = None
    formula: Text | None = None
    figure: Literal["activations"] | None = None
    screen: ScreenName = "build"
    views: tuple[str, ...] = ()
    """The parts of the screen to show, the main one first. With none, it is shown whole."""
    play: Literal["forward", "backward", "update"] | None = None
    """The part of one example's pass that Inside plays."""
    select: str | None = None
    """The id of a node to select."""
    show: Setup | None = None
    """A project to look at, in a step that runs nothing."""
    predict: Question | None = None
    experiment: ExperimentStep | None = None
    challenge: Challenge | None = None

    @model_validator(mode="before")
    @classmethod
    def _compares_side_by_side(cls, fields: Any) -> Any:
        with suppress(KeyError, TypeError):
            if len(fields["experiment"]["runs"]) > 1:
                return {"screen": "compare"} | fields
        return fields

    @model_validator(mode="after")
    def _has_those_views(self) -> Self:
        if unknown := set(self.views) - set(VIEWS[self.screen]):
            message = Message("{screen} has no view called {name}. There are: {choices}")
            names = ", ".join(VIEWS[self.screen]) or "–"
            raise ValueError(
                message.with_values(screen=self.screen, name=min(unknown), choices=names)
            )
        if self.play and self.screen != "inside":
            raise ValueError('play needs screen = "inside"')
        return self

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(part is not None for part in (self.show, self.experiment, self.challenge)) > 1:
            raise ValueError("a step has only one of show, experiment and challenge")
        if self.predict and not self.experiment:
            raise ValueError("predict needs an experiment to settle it")
        return self

    @property
    def setups(self) -> dict[str, Setup]:
        task = self.experiment or self.challenge
        return task.setups if task else {"show": self.show} if self.show else {}


class Lesson(Settings):
    format: Literal[2]
    title: Text
    summary: Text | None = None
    steps: Annotated[tuple[Step, ...], Field(max_length=50), _at_least(1)]
    quiz: Annotated[tuple[Question, ...], Field(max_length=50)] = ()
