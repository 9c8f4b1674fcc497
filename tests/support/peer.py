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
        project = Project(folder, confined=True)
        self.session = Session(project, self.receive, self)

    def submit(self, request):
        self.queued.append(request)

    def preload(self, load):
        pass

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
            assert self.session.feed(bytes([byte]))

    def ask(self, call, **args):
        self.send(1, call, **args)
        self.work()
        return self.replies[-1]

    def work(self):
        while self.queued:
            self.queued.pop(0).run()
