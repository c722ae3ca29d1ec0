"""Turns an edit of one of the user's files into what a function's host must load."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from ttt._explaining.functions import Function
from ttt._explaining.loadable import bundle, without_its_game
from ttt._explaining.source import Edit, Source, text_of
from ttt._explaining.watching.adapter import AdapterWriter
from ttt._explaining.watching.watched import Watched
from ttt._subjects.runtimes.javascript.rewriting.files import rewrite
from ttt._subjects.runtimes.javascript.rewriting.syntax import ancestors
from ttt._subjects.runtimes.protocol import Reload

_SETTINGS = ("assignment", "variable_declarator", "assignment_expression", "field_definition")
_TEXT_OR_NAME = re.compile(r"""("[^"]*"|'[^']*')|(?:self\.|this\.)?([A-Za-z_]\w*)""")


class Origin(NamedTuple):
    """The code that gave one of the constants in a watched call, such as an argument."""

    source: Source
    node: Node
    constant: str

    @property
    def is_an_argument(self) -> bool:
        return not self.constant.isidentifier()


class Reloads:
    def __init__(self, function: Function) -> None:
        self._sources, self._watched = function.sources, function.watched
        self.origins = list(_origins(function, function.watched)) if function.watched else []

    def unedited(self) -> Reload:
        return self.of(self._sources[0], Edit(0, 0, ""))

    def of(self, source: Source, edit: Edit) -> Reload:
        adapter = self._adapter_after(source, edit)
        script = source.edited(edit)
        if source.is_python:
            if self._watched and source is self._sources[0]:
                script = without_its_game(source.after(edit))
            return Reload(script, str(source.path.absolute()), adapter)
        if self._watched or len(self._sources) > 1:
            script = bundle(
                [source.after(edit) if each is source else each for each in self._sources]
            )
        return Reload(rewrite(script, "main").code, adapter=adapter)

    def _adapter_after(self, source: Source, edit: Edit) -> str:
        """Empty if it is as before. It has its own copy of each constant."""
        for home, node, constant in self.origins:
            if home is source and node.start_byte <= edit.start and edit.end <= node.end_byte:
                assert self._watched
                old = self._watched.writer
                before = source.between(node.start_byte, edit.start)
                code = before + edit.text + source.between(edit.end, node.end_byte)
                code = _TEXT_OR_NAME.sub(lambda m: old.constants.get(m[2], m[0]), code)  # noqa: B023
                new = AdapterWriter(old.name, old.calls, old.template, {constant: code})
                return new.text(self._watched.answer)
        return ""


def _origins(function: Function, watched: Watched) -> Iterator[Origin]:
    for source in function.sources:
        found = [
            (node.children[-1], _last_word(node.children[0])) for node in source.of_type(*_SETTINGS)
        ]
        for call in watched.calls_in(source):
            arguments = call.child_by_field_name("arguments") or call
            for place, argument in enumerate(arguments.named_children):
                keyword = argument.child_by_field_name("name") if source.is_python else None
                name = f"{text_of(keyword)}=" if keyword else str(place)
                found.append((argument.children[-1] if keyword else argument, name))
        for node, name in found:
            if name and name in watched.writer.constants and watched.node not in ancestors(node):
                yield Origin(source, node, name)


def _last_word(target: Node) -> str:
    return text_of(target).rpartition(".")[2]
