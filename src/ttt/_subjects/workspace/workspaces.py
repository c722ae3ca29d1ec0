"""Hands out workspaces for one engine, each of which starts as the user's files are."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ttt._model.errors import GaveUp
from ttt._processes.temporary import own_folder
from ttt._subjects.workspace import copy, overlay
from ttt._subjects.workspace.workspace import Changes, Language, Workspace


class Workspaces:
    """Several threads may use it at once. A workspace that nobody refers to removes itself."""

    def __init__(
        self,
        folder: Path,
        language: Language,
        own_files: Sequence[Path] = (),
        edits: Sequence[tuple[Path, str]] = (),
    ) -> None:
        """The engine starts in `folder`. It finds the text of `edits` in place of those files."""
        self._folder = folder.resolve()
        self._language = language
        self._own_files = own_files
        self._edits = edits
        self._at_first: Changes = {}
        self._idle: list[Workspace] = []
        self._has_overlays: bool | None = None  # until the first workspace is made

    def take(self, changes: Changes | None = None) -> Workspace:
        """With `changes`, it starts as the workspace that they were read from."""
        try:
            workspace = self._idle.pop()
        except IndexError:
            workspace = self._new()
        if changes is not None and changes != self._at_first and not workspace.restore(changes):
            raise GaveUp("The files that it wrote could not be copied. Check the free space.")
        return workspace

    def give_back(self, workspace: Workspace) -> None:
        """Call it once nothing runs there any more."""
        if self.reset(workspace):
            self._idle.append(workspace)

    def reset(self, workspace: Workspace) -> bool:
        """Undoes what was written there, and tells whether that could be done."""
        return workspace.changes() == self._at_first or workspace.restore(self._at_first)

    def _new(self) -> Workspace:
        workspace = self._new_overlay() or self._new_copy()
        if self._edits:
            self._at_first = self._at_first or workspace.changes_for(self._edits)
            if not workspace.restore(self._at_first):
                raise GaveUp("The edited file could not be written. Check the free space.")
        return workspace

    def _new_overlay(self) -> Workspace | None:
        """All must be of one kind, since a fork moves from one to another."""
        if self._has_overlays is False or self._plan is None:
            return None
        made = overlay.mounted(self._plan, self._folder, self._language)
        if made is None and self._has_overlays:
            raise GaveUp("The system would give ttt no more overlays. Use fewer --jobs.")
        self._has_overlays = made is not None
        return made

    def _new_copy(self) -> Workspace:
        return copy.Copy(self._folder, self._language, self._files_to_copy, self._shared_folders())

    @cached_property
    def _plan(self) -> overlay.Plan | None:
        return overlay.plan_for(self._folder, self._shared_folders())

    @cached_property
    def _files_to_copy(self) -> list[Path]:
        return copy.files_to_copy(self._folder, self._own_files)

    def _shared_folders(self) -> list[str]:
        """Where writes are real: ttt's own folder, and those that the user has asked for."""
        if self._edits:  # an edit in one of the user's would be written to the real file
            return [str(own_folder())]
        asked_for = filter(os.path.isdir, os.environ.get("TTT_WRITABLE", "").split(os.pathsep))
        return [str(own_folder()), *map(os.path.realpath, asked_for)]
