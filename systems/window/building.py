"""What the screens that build a deck or a warband have in common."""

from collections.abc import Callable, Sequence

from systems.window.column import Column
from systems.window.ui import Dialog, Ui
from systems.window.widgets import Button


def verdict(column: Column, noun: str, faults: Sequence[str]) -> None:
    """The line that says whether it is legal."""
    if faults:
        column.text(f"This {noun} is not legal:", "strong", "red")
    else:
        column.text(f"✓ This {noun} is legal.", "strong", "green")


def save_or_delete(
    column: Column, noun: str, saved_as: str, save: Callable[[], object], delete: Callable[[], object]
) -> None:
    """`saved_as` is its name on file, or empty if it is not on file. Deleting asks first."""
    picked = column.pick(
        [Button("Save", primary=True), Button("Delete", barred="" if saved_as else "It is not saved.")]
    )
    if picked == 0:
        save()
    elif picked == 1:
        column.ui.open(Dialog(f"Delete this {noun}?", saved_as, [("Keep it", None), ("Delete it", delete)]))


def shelved(column: Column, name: str, legal: bool, is_open: bool) -> bool:
    """The button of one that is saved. Says whether it was clicked."""
    note = "saved" if legal else "saved, but not legal"
    return column.button(Button(name, note, selected=is_open, name=f"Open {name}"))


def ask_to_drop_changes(ui: Ui, name: str, go_on: Callable[[], object]) -> None:
    buttons = [("Keep editing", None), ("Drop the changes", go_on)]
    ui.open(Dialog("Unsaved changes", f"{name} has changes that are not saved.", buttons))
