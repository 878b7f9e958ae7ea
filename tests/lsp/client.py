"""A bare client of the protocol, for what an editor can't be made to do on cue. It drives the installed server."""

import json
import queue
import subprocess
import threading

PATIENCE = 60
CAPABLE = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}, "window": {"showDocument": {"support": True}}}


class Client:
    def __init__(self, capabilities=CAPABLE, before=lambda client: None, **options):
        self.process = subprocess.Popen(["git-why-lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.unread = []
        self._arrived = queue.Queue()
        self._number = 0
        threading.Thread(target=self._read, daemon=True).start()
        before(self)
        self.reply_to(self.request("initialize", {"processId": None, "rootUri": None, "capabilities": capabilities}))
        self.notify("initialized", {})

    def _read(self):
        with self.process.stdout as stream:
            while header := b"".join(iter(lambda: stream.readline().strip() + b"\n", b"\n")):
                self._arrived.put(json.loads(stream.read(int(header.split()[1]))))

    def notify(self, method, params, **more):
        self.send(method=method, params=params, **more)

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method, params):
        self._number += 1
        self.notify(method, params, id=self._number)
        return self._number

    def wait_for(self, is_wanted):
        while not (found := next(filter(is_wanted, self.unread), None)):
            self.unread.append(self._arrived.get(timeout=PATIENCE))
        self.unread.remove(found)
        return found

    def reply_to(self, number):
        return self.wait_for(lambda message: message.get("id") == number)

    def sent(self, method):
        """The parameters of the server's next such message. A request is granted."""
        message = self.wait_for(lambda message: message.get("method") == method)
        if "id" in message:
            self.send(id=message["id"], result={"success": True})
        return message["params"]

    def open(self, file, text=None):
        text = file.read_bytes().decode() if text is None else text
        document = {"uri": file.as_uri(), "languageId": "", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, file, text):
        self._number += 1
        document = {"uri": file.as_uri(), "version": self._number}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def start_hover(self, file, line, method="textDocument/hover"):
        place = {"textDocument": {"uri": file.as_uri()}, "position": {"line": line - 1, "character": 0}}
        return self.request(method, place)

    def hover(self, file, line):
        result = self.reply_to(self.start_hover(file, line))["result"]
        return result and result["contents"]["value"]

    def diagnostics(self, file):
        """The next that are published for a file."""
        published = self.wait_for(lambda message: (message.get("params") or {}).get("uri") == file.as_uri())
        return published["params"]["diagnostics"]

    def leave(self, after_shutdown=lambda: None):
        """Returns the server's exit status."""
        with self.process.stdin:
            self.reply_to(self.request("shutdown", None))
            after_shutdown()
            self.notify("exit", None)
            return self.process.wait(PATIENCE)
