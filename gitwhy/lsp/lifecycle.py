"""What the protocol says of messages before `initialize` and after `shutdown`. pygls would leave a client waiting."""

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage, RPCRequest


class StrictProtocol(LanguageServerProtocol):
    """Refuses a request that comes too early or too late, and drops such a notification."""

    def handle_message(self, message: RPCMessage) -> None:
        method = getattr(message, "method", None)
        is_early = self._workspace is None and method not in (types.INITIALIZE, types.EXIT)
        if isinstance(message, RPCRequest) and (is_early or self._shutdown):
            error = JsonRpcServerNotInitialized() if is_early else JsonRpcInvalidRequest("the server was shut down")
            self._send_response(message.id, error=error.to_response_error())
        elif not is_early:
            super().handle_message(message)
