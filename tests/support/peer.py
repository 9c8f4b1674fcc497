"""A client joined to a session in memory."""

import struct

import msgpack

from levelmill.model.project import Project
from levelmill_bridge.server import protocol
from levelmill_bridge.server.session import Session


class Peer:
    """A client whose slow work runs only when the test says so."""

    def __init__(self, folder):
        self.replies, self.queued, self.on_reply = [], [], lambda reply: None
        self.reader = protocol.RequestReader("secret")
        project = Project(folder, confined=True)
        self.session = Session(project, self.receive, lambda call, work: self.queued.append(work))
        assert list(self.reader.feed(protocol.frame("secret"))) == []

    @classmethod
    def greeted(cls, folder):
        peer = cls(folder)
        assert "result" in peer.ask("hello", protocol=1)
        peer.replies.clear()
        return peer

    def receive(self, frame):
        assert struct.unpack("<I", frame[:4]) == (len(frame) - 4,)
        self.replies.append(msgpack.unpackb(frame[4:]))
        self.on_reply(self.replies[-1])

    def send(self, number, call, **args):
        for byte in protocol.frame({"id": number, "call": call, "args": args}):
            for request in self.reader.feed(bytes([byte])):
                self.session.handle(request)

    def ask(self, call, **args):
        self.send(1, call, **args)
        self.work()
        return self.replies[-1]

    def work(self):
        while self.queued:
            self.queued.pop(0)()
