"""What a diagnosis is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from engine.messages import Message
from engine.project import Project

Severity = Literal["note", "warning", "error"]
"""A note is advice on a run that works, or may yet. An error has stopped the run."""
Health = Literal["good", "note", "warning", "error"]
Cause = Literal[
    "epochs",
    "low-rate",
    "epochs-and-rate",
    "high-rate",
    "penalties",
    "epochs-and-penalties",
    "depth",
    "size",
]


@dataclass(frozen=True)
class Fix:
    label: Message
    apply: Callable[[Project], Project] = field(compare=False)
    """A pure edit, which leaves the seed and the split alone."""


@dataclass(frozen=True)
class Plateau:
    """A poor fit, whose cause only trials can show."""

    epochs: int
    """How long the run has trained."""
    enough: float
    """The score on training rows from which the fit would not be called poor."""
    fixes: Mapping[Cause, Fix]
    """What is worth trying besides more epochs."""


@dataclass(frozen=True)
class Finding:
    kind: str
    title: Message
    evidence: Message
    """What was measured. The numbers themselves are in `evidence.values`."""
    why: Message
    fix: Fix | None
    """None while nothing is known to help."""
    layers: tuple[str, ...] = ()
    """The ids of the nodes concerned; none if it concerns the whole run."""
    severity: Severity = "warning"
    plateau: Plateau | None = None
    cause: Cause | Literal["luck"] | None = None
    """What the trials of a plateau have shown."""
    trials: tuple[Message, ...] = ()
    """Their scores, as lines under a heading."""


@dataclass(frozen=True)
class Diagnosis:
    findings: tuple[Finding, ...] = ()
    """Causes before their symptoms, and notes last."""

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity != "note")

    def about(self, node_id: str) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if node_id in finding.layers)

    def health(self, node_id: str) -> Health:
        """Return the mark for a node: the gravest of the findings that name it."""
        gravest_first: tuple[Severity, ...] = ("error", "warning", "note")
        found = {finding.severity for finding in self.about(node_id)}
        return next((severity for severity in gravest_first if severity in found), "good")
