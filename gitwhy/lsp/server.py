"""The language server's side of the protocol. It changes nothing in a repository."""

import gc
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from gitwhy.context.opening import DEFAULT_TIMEOUT
from gitwhy.errors import GitWhyError, NoRepositoryError
from gitwhy.git.repository import Repository
from gitwhy.lazy import cached_property
from gitwhy.lsp.background import in_repository, in_thread
from gitwhy.lsp.buffer import Buffer, folder_at, path_at
from gitwhy.lsp.captions import OPEN_COMMAND, hazard_lenses, line_reason
from gitwhy.lsp.diagnostics import diagnostics_of
from gitwhy.lsp.hover import hover_text
from gitwhy.lsp.lifecycle import StrictProtocol
from gitwhy.lsp.quotes import PlacedQuote, quotes_answering, write_page
from gitwhy.lsp.watching import Watcher, root_of
from gitwhy.lsp.writing import Markdown, PlainText
from gitwhy.text.inert import inert_line

T = TypeVar("T")

# Nobody waits for a lens, and an editor doesn't ask again until the text changes.
_LENS_SECONDS = 60.0
# A quick answer waits for git many times, and each time a busy thread may keep it waiting this much longer.
_THREAD_SWITCH_SECONDS = 0.0002
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class WhyServer(LanguageServer):
    """The server, which knows the open files and publishes their diagnostics."""

    def __init__(self) -> None:
        # pygls applies partial changes at the wrong line in a text with a form feed, so the editor sends it whole.
        whole = types.TextDocumentSyncKind.Full
        super().__init__("git-why-lsp", version("gitwhy"), whole, protocol_cls=StrictProtocol)
        self.watcher = Watcher(self.check)

    @cached_property
    def pages(self) -> TemporaryDirectory[str]:
        """A folder for the commits that the editor is asked to show. It is removed when the server ends."""
        return TemporaryDirectory(prefix="git-why-")

    def buffer_at(self, uri: str) -> Buffer | None:
        """Returns the open file at an address; None if it isn't open, or is no file on this machine."""
        path, document = path_at(uri), self.workspace.get_text_document(uri)
        return Buffer(path, document.source) if path and document.version is not None else None

    @property
    def hover_format(self) -> types.MarkupKind:
        """The format that the editor prefers."""
        documents = self.client_capabilities.text_document
        formats = documents.hover.content_format if documents and documents.hover else None
        return formats[0] if formats else types.MarkupKind.PlainText

    async def read(self, path: str, work: Callable[[Repository], T], timeout: float | None) -> T | None:
        """Returns what `work` finds in a path's repository. If it fails, that is logged and the result is None."""
        try:
            return await in_repository(folder_at(path), work, timeout)
        except NoRepositoryError:
            return None
        except Exception as error:  # Even after a bug, the next change must be checked.
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, inert_line(_described(error))))
            return None

    async def check(self, uri: str) -> None:
        """Publishes a file's diagnostics, unless its text has changed meanwhile."""
        buffer, codec = self.buffer_at(uri), self.workspace.position_codec
        if buffer is None:
            return
        found = await self.read(buffer.path, lambda repo: diagnostics_of(repo, buffer, codec), None)
        if self.buffer_at(uri) == buffer:
            number = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found or [], number))

    def tell(self, message: str) -> None:
        """Shows a message. VS Code would make a link of `[words](command:…)` in it, so that form is broken up."""
        text = inert_line(message).replace("](", "] (")
        self.window_show_message(types.ShowMessageParams(types.MessageType.Info, text))


def _described(error: Exception) -> str:
    return f"{error.message}; {error.hint}" if isinstance(error, GitWhyError) else f"git why has a bug: {error!r}"


async def hover(ls: WhyServer, params: types.HoverParams) -> types.Hover | None:
    """Answers for the line under the cursor."""
    buffer = ls.buffer_at(params.text_document.uri)
    if buffer is None or (line := buffer.git_line(params.position.line)) is None:
        return None
    writer = Markdown() if ls.hover_format is types.MarkupKind.Markdown else PlainText()
    text = await ls.read(buffer.path, lambda repo: hover_text(repo, buffer, line, writer), DEFAULT_TIMEOUT)
    return types.Hover(types.MarkupContent(ls.hover_format, text)) if text else None


async def reason(ls: WhyServer, params: Any) -> str | None:
    """Returns a line's reason in a few words, given a hover's parameters. The protocol has no word for the cursor."""
    buffer = ls.buffer_at(params.textDocument.uri)
    if buffer is None or (line := buffer.git_line(params.position.line)) is None:
        return None
    return await ls.read(buffer.path, lambda repo: line_reason(repo, buffer, line), DEFAULT_TIMEOUT)


async def code_lenses(ls: WhyServer, params: types.CodeLensParams) -> list[types.CodeLens] | None:
    """Returns the reasons to stand above a file's hazards."""
    buffer = ls.buffer_at(params.text_document.uri)
    return await ls.read(buffer.path, lambda repo: hazard_lenses(repo, buffer), _LENS_SECONDS) if buffer else None


async def ask(ls: WhyServer, question: str, uri: str) -> list[PlacedQuote]:
    """Returns the quotes that answer a question in the repository of a file or folder, and opens the best one."""
    path = path_at(uri)
    root = path and await in_thread(lambda: root_of(folder_at(path)))
    if not root:
        ls.tell("Open a file in a git repository, and ask again.")
        return []
    try:
        quotes, otherwise = await in_thread(lambda: quotes_answering(question, root))
    except GitWhyError as error:
        quotes, otherwise = [], _described(error)
    if quotes:
        await open_quote(ls, quotes[0])
    else:
        ls.tell(otherwise)
    return quotes


async def open_quote(ls: WhyServer, quote: PlacedQuote) -> None:
    """Has the editor show the place where a quote stands, if it can be asked to."""
    window = ls.client_capabilities.window
    if not (window and window.show_document and window.show_document.support):
        ls.tell(f"{quote.text} ({quote.place})")
        return
    file = Path(quote.root, quote.file) if quote.file else None
    file = file or await ls.read(quote.root, lambda repo: write_page(repo, quote, ls.pages.name), None)
    if file:
        start = types.Position((quote.line or 1) - 1, 0)
        shown = types.ShowDocumentParams(file.as_uri(), take_focus=True, selection=types.Range(start, start))
        await ls.window_show_document_async(shown)


async def did_open(ls: WhyServer, params: types.DidOpenTextDocumentParams) -> None:
    """Starts checking a file, if it is in a repository."""
    uri = params.text_document.uri
    if (
        (buffer := ls.buffer_at(uri))
        and (root := await in_thread(lambda: root_of(folder_at(buffer.path))))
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
    server.feature(types.TEXT_DOCUMENT_CODE_LENS)(code_lenses)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(did_change)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(did_close)
    server.feature("gitwhy/lineReason")(reason)
    server.command("gitwhy.ask")(ask)
    server.command(OPEN_COMMAND)(open_quote)
    server.start_io()
