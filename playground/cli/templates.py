"""The templates command."""

from engine import TEMPLATES
from playground.cli.output import print_table


def templates() -> None:
    """List the ready-made projects that --template takes."""
    rows = [(name, template.label, template.summary) for name, template in TEMPLATES.items()]
    print_table(("Name", "Network", "What it shows"), rows, left=3)
