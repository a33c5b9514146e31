"""The questions that keep work from being lost or overwritten."""

from PySide6.QtWidgets import QWidget

from engine.files.project_file import SUFFIX
from playground.state.project_files import ProjectFiles
from playground.widgets import dialogs
from playground.widgets.text import say, tr


def save(files: ProjectFiles, window: QWidget, ask_for_name: bool = False) -> None:
    files.document.jobs.finish_essential()  # a first save may still be giving the work its name
    path = None if ask_for_name else files.project_path
    kinds = {SUFFIX: tr("Project")}
    path = path or dialogs.ask_file_to_save(
        window, tr("Save project"), files.suggested(SUFFIX), kinds
    )
    if not path:
        return
    if objection := files.objection(path):
        answer = dialogs.ask_choice(window, say(objection), [tr("Save as…"), tr("Replace")])
        if answer == 0:
            save(files, window, ask_for_name=True)
        if answer != 1:
            return
    files.save(path)


def may_discard(files: ProjectFiles, window: QWidget) -> bool:
    """Ask about unsaved work, and return whether it is safe to go on."""
    files.document.jobs.finish_essential()
    if not files.is_modified:
        return True
    question = (
        tr("Save the project, with its weights and comparisons?")
        if files.document.run.is_trained
        else tr("The project has changed.")
    )
    if (answer := dialogs.ask_choice(window, question, [tr("Save…"), tr("Don't save")])) != 0:
        return answer == 1
    files.training.pause()
    save(files, window)
    files.document.jobs.finish_essential()
    return not files.is_modified
