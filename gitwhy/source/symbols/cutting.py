"""Cutting a definition's parts out of its source: comment, annotations, signature and body."""

import re
from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, NamedTuple

from gitwhy.source.symbols import nodes
from gitwhy.source.symbols.symbol import Definition, SymbolKind

if TYPE_CHECKING:
    from tree_sitter import Node

_LINE_END = re.compile(rb"\n")
_SPACE = re.compile(rb"\s*")


class Captured(NamedTuple):
    """A definition as the query captured it."""

    role: str
    name: str
    node: "Node"
    name_node: "Node"
    value: "Node"
    """The node with the parameters and the body, which is `node` unless a function is bound to a name."""
    parameters: "Node | None"


class CommentOrAnnotation(NamedTuple):
    """The bytes of a comment, or of an annotation such as a decorator."""

    start: int
    end: int
    is_comment: bool


class DefinitionCutter:
    """Cuts a definition's parts out of the source."""

    def __init__(self, language: str, source: bytes, remarks: list[CommentOrAnnotation]) -> None:
        self._language = language
        self._source = source
        self._remarks = remarks
        self._line_starts = [0, *(match.end() for match in _LINE_END.finditer(source))]
        self._starts = [remark.start for remark in remarks]

    def definition(self, found: Captured, name: str, kind: SymbolKind) -> Definition:
        """Returns the parts of a captured definition."""
        whole = nodes.outermost(found.node)
        above = self._above(whole.start_byte)
        inside = self._remarks[
            bisect_left(self._starts, whole.start_byte) : bisect_left(self._starts, found.name_node.start_byte)
        ]
        body = nodes.body_of(found.value)
        body_start = self._body_start(found, body, whole)
        docstring = nodes.docstring_of(body) if body and self._language == "python" else None
        parameters = found.parameters or nodes.parameters_of(found.value)
        start = self._line_at(min([whole.start_byte, *(each.start for each in above if not each.is_comment)]))
        # A preprocessor's line ends after its line break.
        end = self._line_at(whole.end_byte - 1)
        return Definition(
            name=name,
            kind=kind,
            top=self._line_at(above[0].start) if above else start,
            start=start,
            end=max(start, end),
            comment=self._joined([each for each in above + inside if each.is_comment]),
            docstring=nodes.text_of(docstring) if docstring else "",
            annotations=self._joined([each for each in above + inside if not each.is_comment]),
            signature=self._without(whole.start_byte, body_start, [(each.start, each.end) for each in inside]),
            parameters=nodes.text_of(parameters) if parameters else "",
            body=self._without(body_start, whole.end_byte, [docstring.byte_range] if docstring else []),
            is_prototype=found.role == "prototype",
        )

    def _line_at(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def _body_start(self, found: Captured, body: "Node | None", whole: "Node") -> int:
        if body is not None:
            # Python and Ruby put a comment that opens the body before the body's node.
            while (before := body.prev_sibling) is not None and before.type == "comment":
                body = before
            return body.start_byte
        if found.role == "constant" or found.node.type == "macro_definition":
            return found.name_node.end_byte
        if found.role == "type" and (brace := self._source.find(b"{", whole.start_byte, whole.end_byte)) >= 0:
            return brace
        return whole.end_byte

    def _above(self, position: int) -> list[CommentOrAnnotation]:
        """Returns the comments and annotations that lead up to a position, in order."""
        found: list[CommentOrAnnotation] = []
        for index in range(bisect_right(self._starts, position - 1) - 1, -1, -1):
            remark = self._remarks[index]
            if remark.end > position or not self._leads_to(remark, position):
                break
            found.append(remark)
            position = remark.start
            if self._is_doc_block(remark):
                break
        return found[::-1]

    def _leads_to(self, remark: CommentOrAnnotation, position: int) -> bool:
        # Some grammars end a comment after its line break.
        gap = _SPACE.fullmatch(self._source, remark.end - self._source.endswith(b"\n", 0, remark.end), position)
        if gap is None:
            return False
        if not remark.is_comment:
            return True
        trails_code = self._source[self._source.rfind(b"\n", 0, remark.start) + 1 : remark.start].strip()
        stands_apart = gap[0].count(b"\n") > 1 and not (self._is_doc_block(remark) and self._line_at(remark.start) > 1)
        return not trails_code and not stands_apart

    def _is_doc_block(self, remark: CommentOrAnnotation) -> bool:
        return self._source.startswith(b"/**", remark.start)

    def _joined(self, remarks: list[CommentOrAnnotation]) -> str:
        return b"\n".join(self._source[each.start : each.end].rstrip() for each in remarks).decode("utf-8", "replace")

    def _without(self, start: int, end: int, holes: list[tuple[int, int]]) -> str:
        pieces = []
        for hole_start, hole_end in holes:
            pieces.append(self._source[start : min(hole_start, end)])
            start = max(start, hole_end)
        return b"".join([*pieces, self._source[start:end]]).decode("utf-8", "replace")
