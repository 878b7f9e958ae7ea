"""The language server's side of the protocol. It only reads."""

import gc
import sys
from importlib.metadata import version

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from gitwhy.context.opening import DEFAULT_TIMEOUT
from gitwhy.errors import GitWhyError, NoRepositoryError
from gitwhy.lsp.background import in_repository, in_thread
from gitwhy.lsp.buffer import Buffer
from gitwhy.lsp.diagnostics import diagnostics_of
from gitwhy.lsp.hover import hover_text
from gitwhy.lsp.watching import Watcher, root_of
from gitwhy.lsp.writing import Markdown, PlainText
from gitwhy.text.decoding import lines_of
from gitwhy.text.inert import inert_line

# A quick answer waits for git many times, and each time a busy thread may keep it waiting this much longer.
_THREAD_SWITCH_SECONDS = 0.0002
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class WhyServer(LanguageServer):
    """The server, which knows the open files and publishes their diagnostics."""

    def __init__(self) -> None:
        # pygls applies partial changes at the wrong line in a text with a form feed, so the editor sends it whole.
        super().__init__("git-why-lsp", version("gitwhy"), text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.watcher = Watcher(self.check)

    def buffer_at(self, uri: str) -> Buffer | None:
        """Returns the open file at an address; None if it isn't open, or is no file on this machine."""
        path = to_fs_path(uri) if uri.startswith("file:") else None
        document = self.workspace.get_text_document(uri)
        return Buffer(path, document.source) if path and document.version is not None else None

    @property
    def shows_markdown(self) -> bool:
        """Whether the editor has message that a hover may be Markdown."""
        documents = self.client_capabilities.text_document
        formats = documents.hover.content_format if documents and documents.hover else None
        return types.MarkupKind.Markdown in (formats or ())

    async def check(self, uri: str) -> None:
        """Publishes a file's diagnostics, unless its text has changed meanwhile."""
        buffer, codec = self.buffer_at(uri), self.workspace.position_codec
        if buffer is None:
            return
        try:
            found = await in_repository(buffer.folder, lambda repo: diagnostics_of(repo, buffer, codec), None)
        except Exception as error:  # Even after a bug, the next change must be checked.
            self.log(error)
            found = None
        if self.buffer_at(uri) == buffer:
            number = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found or [], number))

    def log(self, error: Exception) -> None:
        """Puts an error in the editor's log, where it interrupts nobody."""
        message = (
            f"{error.message}; {error.hint}" if isinstance(error, GitWhyError) else f"git why has a bug: {error!r}"
        )
        self.window_log_message(types.LogMessageParams(types.MessageType.Error, inert_line(message)))


async def hover(ls: WhyServer, params: types.HoverParams) -> types.Hover | None:
    """Answers for the line under the cursor. A line of only blanks and brackets gets nothing."""
    buffer, index = ls.buffer_at(params.text_document.uri), params.position.line
    if buffer is None or not any(map(str.isalnum, "".join(lines_of(buffer.text)[index : index + 1]))):
        return None
    writer, kind = (
        (Markdown(), types.MarkupKind.Markdown) if ls.shows_markdown else (PlainText(), types.MarkupKind.PlainText)
    )
    try:
        text = await in_repository(
            buffer.folder, lambda repo: hover_text(repo, buffer, index + 1, writer), DEFAULT_TIMEOUT
        )
    except GitWhyError as error:
        if not isinstance(error, NoRepositoryError):
            ls.log(error)
        return None
    return types.Hover(types.MarkupContent(kind, text)) if text else None


async def did_open(ls: WhyServer, params: types.DidOpenTextDocumentParams) -> None:
    """Starts checking a file, if it is in a repository."""
    uri = params.text_document.uri
    if (
        (buffer := ls.buffer_at(uri))
        and (root := await in_thread(lambda: root_of(buffer.folder)))
        and ls.buffer_at(uri)
    ):
        ls.watcher.opened(uri, root)


def did_change(ls: WhyServer, params: types.DidChangeTextDocumentParams) -> None:
    """Schedules a new check of a file."""
    ls.watcher.changed(params.text_document.uri)


def did_close(ls: WhyServer, params: types.DidCloseTextDocumentParams) -> None:
    """Stops checking a file, and clears its diagnostics."""
    ls.watcher.closed(params.text_document.uri)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


def serve() -> None:
    """Answers over standard input and output until the editor disconnects."""
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    server = WhyServer()
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(did_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(did_close)
    server.start_io()
