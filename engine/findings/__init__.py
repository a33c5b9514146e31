"""Why a network does not learn, and what to do about it.

case.py gathers the evidence, the rules each read it for one kind of fault, and monitor.py asks
them in order. To add a kind, write its rule and list it in RULES.
"""

from engine.findings.finding import Cause, Diagnosis, Finding, Fix, Health, Plateau, Severity
from engine.findings.monitor import RULES, FindingsMonitor, diagnose

__all__ = [
    "RULES",
    "Cause",
    "Diagnosis",
    "Finding",
    "FindingsMonitor",
    "Fix",
    "Health",
    "Plateau",
    "Severity",
    "diagnose",
]
