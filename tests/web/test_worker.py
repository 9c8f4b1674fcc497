"""The protocol with Pyodide in real Chromium, on a bare page, driven as the add-on drives it."""

import base64
import json
import shutil

import msgpack
import pytest

import levelmill
from levelmill.model.unpacking import unpack_level
from levelmill_bridge.server.protocol import PROTOCOL, frame
from levelmill_bridge.shipping import web
from tests.web.conftest import GAME_FILES

pytestmark = pytest.mark.xdist_group("web")

RECIPES = ("house", "dungeon", "station", "wilds", "village", "world", "oval_keep", "stocked")
TAKE = """async ([link, stream]) => {
    let bytes;
    while (!(bytes = link.take(stream)) && !link.ended) await new Promise(r => setTimeout(r, 20));
    return bytes ? bytes.reduce((text, byte) => text + String.fromCharCode(byte), "") : "";
}"""


class Link:
    def __init__(self, page_frame, kind="linkToWorker"):
        self.frame, self.last_id, self.replies = page_frame, 0, {}
        self.link = page_frame.evaluate_handle(f"levelmillPython.{kind}()")

    def get(self, expression):
        return self.link.evaluate(f"link => link.{expression}")

    def send(self, call, **args):
        self.last_id += 1
        data = frame({"id": self.last_id, "call": call, "args": args})
        self.get(f"write('{base64.b64encode(data).decode()}')")
        return self.last_id

    def take(self, stream):
        return self.frame.evaluate(TAKE, [self.link, stream]).encode("latin-1")

    def wait_for(self, request):
        """Its last reply, or None if Python has ended."""
        while request not in self.replies and (data := self.take("replies")):
            while data:
                end = 4 + int.from_bytes(data[:4], "little")
                reply, data = msgpack.unpackb(data[4:end]), data[end:]
                if "progress" not in reply:
                    self.replies[reply["id"]] = reply
        return self.replies.get(request)

    def ask(self, call, **args):
        return self.wait_for(self.send(call, **args))

    def greet(self, stage_seconds=0):
        return self.ask("hello", protocol=PROTOCOL, stage_seconds=stage_seconds)

    def hash_of(self, recipe):
        result = self.ask("generate", recipe=recipe, seed="web")["result"]
        return unpack_level(msgpack.packb(result)).content_hash()

    def trouble(self, how):
        return self.ask("generate", recipe="troubled", params={"how": how})


@pytest.fixture(scope="module")
def open_page(chromium, host, web_bundle):
    archives = [web_bundle.folder / name for name in (web.PYTHON_ARCHIVE, web.GAME_ARCHIVE)]
    for path in archives:
        shutil.copy(path, host.game)
    loader = (web_bundle.folder / web.LOADER).read_text("utf-8")
    (host.game / "index.html").write_text('<script src="index.js"></script>', "utf-8")

    def open_with(**options):
        listed = [{"name": path.name, "size": path.stat().st_size} for path in archives]
        options = json.dumps({"archives": listed, "stallSeconds": 300} | options)
        script = f"var Godot = async () => 'the engine';({loader})({options})"
        (host.game / "index.js").write_text(script, "utf-8")
        return host.open_framed(chromium, "index.html")

    return open_with


@pytest.fixture(scope="module")
def opened(open_page):
    return open_page()


@pytest.fixture(scope="module")
def worker(opened, host):
    """It starts after each way that a download can fail, and from one that halts halfway."""
    failures = {}
    for host.fault in ("missing", "cut", "a page"):
        link = Link(opened[1])
        assert link.greet() is None
        failures[host.fault] = link.get("ended")
        link.get("close()")
    host.fault = "held"
    link = Link(opened[1])
    opened[1].wait_for_function("link => link.progress > 0.3", arg=link.link, polling=20)
    link.failures, link.progress_when_held = failures, link.get("progress")
    host.fault = ""
    host.release.set()
    assert link.greet()["result"]["python"].startswith("3.14")
    return link


def test_a_failed_download_names_its_cause_and_the_next_one_works(worker):
    assert "python.pck failed: the server answered 404" in worker.failures["missing"]
    assert "python.pck failed" in worker.failures["cut"]
    assert "damaged" in worker.failures["a page"]
    assert 0.3 < worker.progress_when_held < 0.5 < worker.get("progress")


@pytest.mark.full
def test_a_download_that_stands_still_is_given_up(open_page, host, worker):
    host.release.clear()
    host.fault = "held"
    page, page_frame = open_page(stallSeconds=1)
    link = Link(page_frame)
    assert link.greet() is None
    assert "nothing came for 1 seconds" in link.get("ended")
    page.close()
    host.fault = ""


def test_levels_have_the_native_hashes_with_no_threads_and_no_third_party(
    worker, opened, host, web_game
):
    wanted = [levelmill.generate(each, "web", project=web_game).content_hash() for each in RECIPES]
    assert list(map(worker.hash_of, RECIPES)) == wanted
    page, page_frame = opened
    assert not page_frame.evaluate("crossOriginIsolated")
    assert page.urls and all(map(host.is_own, page.urls))


def test_an_exposed_function_may_be_a_coroutine(worker):
    assert worker.ask("call", function="doubled", args=[[1, 2]])["result"] == {"value": [2, 4]}


def test_a_request_that_is_cancelled_in_the_queue_never_runs(worker):
    first = worker.send("call", function="count_calls", args=[1])
    second = worker.send("call", function="count_calls")
    worker.send("cancel", request=second)
    assert worker.wait_for(second)["error"]["code"] == "cancelled"
    counted = worker.wait_for(first)["result"]["value"]
    assert worker.ask("call", function="count_calls")["result"]["value"] == counted + 1


def test_an_endless_loop_is_stopped_and_its_line_named(worker):
    lines = (GAME_FILES / "levelmill" / "web_troubles.py").read_text("utf-8").split("\n")
    worker.trouble("")
    worker.greet(stage_seconds=1)
    error = worker.trouble("loops")["error"]
    worker.greet()
    assert (error["code"], error["file"]) == ("timeout", "res://levelmill/web_troubles.py")
    assert "while True: pass" in lines[error["line"] - 1]
    assert "result" in worker.trouble("")


def test_an_exit_ends_only_its_request_and_a_flood_of_prints_is_cut_short(worker):
    assert "SystemExit: 3" in worker.trouble("exits")["error"]["message"]
    assert "result" in worker.trouble("chatters")
    printed = worker.take("stdout").decode()
    assert printed.startswith("first words, café\n") and len(printed) < 1_000_000


def test_a_death_is_told_with_its_code(worker):
    """The last test of this worker."""
    assert worker.trouble("dies") is None
    assert worker.get("ended") == "ended with code 3"


@pytest.mark.full
def test_a_new_worker_needs_no_download_and_says_which_request_holds_it(worker, opened, host):
    host.asked.clear()
    second = Link(opened[1])
    second.greet()
    frozen = second.send("generate", recipe="troubled", params={"how": "sleeps"})
    opened[1].wait_for_function(f"link => link.running == {frozen}", arg=second.link, polling=20)
    second.get("close()")
    assert host.asked == []


@pytest.mark.full
def test_a_game_that_blocks_starts_after_a_python_on_its_own_thread(open_page, opened):
    assert "generate_now" in Link(opened[1], "linkOnPage").get("ended")
    _, page_frame = open_page(blocks=True)
    assert page_frame.evaluate("Godot()") == "the engine"
    link = Link(page_frame, "linkOnPage")
    hello = base64.b64encode(frame({"id": 1, "call": "ping"})).decode()
    assert link.link.evaluate(f"link => (link.write('{hello}'), link.take('replies') != null)")
    link.greet()
    assert link.hash_of("maze") == levelmill.generate("maze", "web").content_hash()
