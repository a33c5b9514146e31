"""Every feature of the window. Screens, panels and actions appear in this order."""

from playground.build.feature import Build
from playground.compare.feature import Compare
from playground.feature import Feature
from playground.inside.feature import Inside
from playground.lessons.feature import Lessons
from playground.results.feature import Results
from playground.shell.commands import Commands
from playground.shell.exports import Exports
from playground.shell.figures import Figures
from playground.shell.files import Files
from playground.shell.glossary import Glossary
from playground.shell.present import Present
from playground.shell.tour import Tour

FEATURES: tuple[type[Feature], ...] = (
    Files,
    Present,
    Exports,
    Figures,
    Glossary,
    Tour,
    Commands,
    Lessons,
    Build,
    Inside,
    Compare,
    Results,
)
