"""What Lifeboard needs of python-engineio, python-socketio and simple-websocket beyond their documentation.

Run these before raising a cap in pyproject.toml. Paths are within server/lifeboard/.
"""

import json
import logging
from contextlib import ExitStack
from types import SimpleNamespace

import gevent
import pytest
import socketio
import websocket
from engineio.packet import MESSAGE, Packet
from gevent import pywsgi, socket
from gevent.queue import Queue

PATIENCE = 30
LOGGER = logging.getLogger("bare")
"""Any app in this process has put its filters on the library's own logger."""
ANNOUNCEMENT = '51-["frame",{"_placeholder":true,"num":0}]'


class Site:
    """A bare Socket.IO server. Its clients use gevent's sockets, so the server runs whenever they wait."""

    def __init__(self, stack):
        self.stack, self.joined, self.heard = stack, Queue(), Queue()
        self.server = socketio.Server(
            async_mode="gevent", async_handlers=False, monitor_clients=False, engineio_logger=LOGGER
        )
        self.server.on("connect", lambda sid, environ: self.joined.put((sid, environ)))
        self.server.on("say", lambda _sid, words: self.heard.put(words))
        self.http = pywsgi.WSGIServer(("127.0.0.1", 0), socketio.WSGIApp(self.server), log=None)
        self.http.start()
        stack.callback(self.http.stop, timeout=0)

    def dial(self, **options):
        connection = self.stack.enter_context(socket.create_connection(self.http.address, PATIENCE))
        address = f"ws://127.0.0.1:{self.http.server_port}/socket.io/?EIO=4&transport=websocket"
        return websocket.create_connection(address, PATIENCE, socket=connection, **options)

    def join(self):
        client = self.dial()
        engineio_sid = json.loads(client.recv()[1:])["sid"]
        client.send("40")
        client.recv()
        sid, environ = self.joined.get(timeout=PATIENCE)
        return SimpleNamespace(client=client, sid=sid, engineio_sid=engineio_sid, environ=environ)

    def on_websocket(self, prepare):
        """Call `prepare` with each new simple-websocket connection and its environ, before Engine.IO uses it."""
        plain = self.server.eio._async["websocket"]

        def factory(handler, server):
            def serve(environ, start_response):
                def handle(wrapper):
                    prepare(wrapper.ws, environ)
                    return handler(wrapper)

                return plain(handle, server)(environ, start_response)

            return serve

        self.server.eio._async = self.server.eio._async | {"websocket": factory}

    def join_with_websocket(self, prepare=lambda ws: None):
        seen = []
        self.on_websocket(lambda ws, _environ: (prepare(ws), seen.append(ws)))
        return self.join(), seen[0]


@pytest.fixture
def site():
    with ExitStack() as stack:
        yield Site(stack)


def until(condition):
    with gevent.Timeout(PATIENCE, AssertionError("It never happened.")):
        while not condition():
            gevent.sleep(0.001)


def test_the_websocket_factory_can_be_wrapped_and_shares_its_environ_with_socketio(site):
    """web/sockets/transport.py wraps the factory, and keeps each connection's limiter in that environ."""
    seen = []
    site.on_websocket(lambda _ws, environ: seen.append(environ))
    page = site.join()
    assert seen[0] is page.environ is site.server.environ[page.engineio_sid]


def test_packets_put_on_a_connection_s_queue_are_counted_and_sent_as_an_event_would_be(site):
    """web/sockets/transport.py sends frames so and watches the backlog. It spells out the announcement."""
    page = site.join()
    site.server.emit("frame", b"cells", to=page.sid)
    emitted = [page.client.recv(), page.client.recv()]
    queue = site.server.eio.sockets[site.server.manager.eio_sid_from_sid(page.sid, "/")].queue
    for packet in [Packet(MESSAGE, ANNOUNCEMENT), Packet(MESSAGE, b"cells")] * 2:
        queue.put(packet)
    assert queue.qsize() == 4
    assert [page.client.recv() for _ in range(4)] == emitted * 2


def test_the_message_handler_can_be_replaced_and_is_given_unparsed_text(site):
    """web/sockets/transport.py limits messages before it passes them on."""
    handle, unparsed = site.server.eio.handlers["message"], Queue()
    page = site.join()
    site.server.eio.on("message", lambda *arguments: unparsed.put(arguments))
    page.client.send('42["say","hello"]')
    assert unparsed.get(timeout=PATIENCE) == (page.engineio_sid, '2["say","hello"]')
    assert site.heard.empty()
    handle(page.engineio_sid, '2["say","hello"]')
    assert site.heard.get_nowait() == "hello"


@pytest.mark.parametrize("text", ["2", "2[", "2[]", "2{}", "2" + "[" * 100_000], ids=lambda text: text[:4])
def test_the_message_handler_raises_known_errors_for_malformed_text(site, text):
    """web/sockets/transport.py catches these, and hangs up."""
    page = site.join()
    with pytest.raises((ValueError, TypeError, LookupError, RecursionError)):
        site.server.eio.handlers["message"](page.engineio_sid, text)


def test_closing_a_connection_without_waiting_forgets_its_environ_at_once(site):
    """web/sockets/transport.py hangs up so. It and events.py take a missing environ to mean that the page has gone."""
    page = site.join()
    site.server.eio.sockets[page.engineio_sid].close(wait=False)
    assert page.engineio_sid not in site.server.environ
    assert site.server.get_environ(page.sid) is None
    assert [page.client.recv(), page.client.recv()] == ["1", ""]


def test_a_connection_s_environ_can_be_looked_up_while_it_is_connecting(site):
    """web/sockets/events.py tells a real connection from an event named "connect" by that."""
    site.server.on("connect", lambda sid, environ: site.joined.put((site.server.get_environ(sid), environ)))
    client = site.dial()
    client.send("40")
    found, given = site.joined.get(timeout=PATIENCE)
    assert found is given


def test_a_bad_request_is_logged_with_known_words(site, caplog):
    """web/sockets/transport.py filters the log by them."""
    with socket.create_connection(site.http.address, PATIENCE) as connection:
        connection.sendall(b"GET /socket.io/?EIO=4&transport=polling&sid=stale HTTP/1.0\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    (record,) = caplog.records
    assert record.name == site.server.eio.logger.name
    assert "further occurrences" in record.getMessage()


def post(site, body):
    """Open a connection by polling, and send it this. Returns the connection's id."""

    def ask(request):
        with socket.create_connection(site.http.address, PATIENCE) as connection:
            connection.sendall(request.encode())
            return connection.makefile().read()

    path = "/socket.io/?EIO=4&transport=polling"
    sid = json.loads(ask(f"GET {path} HTTP/1.0\r\n\r\n").rpartition("\n0")[2])["sid"]
    ask(f"POST {path}&sid={sid} HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}")
    return sid


def test_a_post_that_is_no_packet_is_logged_with_known_words_and_its_error(site, caplog):
    """web/sockets/transport.py filters the log by both."""
    post(site, "hello")
    (record,) = caplog.records
    assert (record.msg, record.exc_info[0]) == ("post request handler error", ValueError)


def test_a_post_of_an_unknown_packet_is_ended_through_disconnect(site):
    """web/sockets/transport.py replaces that method with one that does not wait."""
    ended = []
    site.server.eio.disconnect = ended.append
    assert [post(site, "9")] == ended


def test_a_websocket_s_messages_come_through_wait_and_none_ends_it(site):
    """web/sockets/transport.py wraps that method, to hang up on what is not a packet."""
    plain = site.server.eio._async["websocket"]

    def factory(handler, server):
        def handle(wrapper):
            wait = wrapper.wait
            wrapper.wait = lambda: None if (message := wait()) == "nonsense" else message
            return handler(wrapper)

        return plain(handle, server)

    site.server.eio._async = site.server.eio._async | {"websocket": factory}
    page = site.join()
    page.client.send("nonsense")
    until(lambda: page.engineio_sid not in site.server.environ)


def test_a_websocket_needs_only_recv_sendall_and_close_of_its_socket(site):
    """web/sockets/limited_socket.py replaces the socket with those three, and needs each write to be whole."""
    reads, writes, closes = [], [], []

    def replace_socket(ws):
        real = ws.sock
        ws.sock = SimpleNamespace(
            recv=lambda size: reads.append(real.recv(size)) or reads[-1],
            sendall=lambda data: writes.append(data) or real.sendall(data),
            close=lambda: closes.append(real.close()),
        )

    page, _ = site.join_with_websocket(replace_socket)
    assert len(b"".join(reads)) == len(websocket.ABNF.create_frame("40", websocket.ABNF.OPCODE_TEXT).format())
    site.server.emit("frame", b"cells", to=page.sid)
    assert [page.client.recv(), page.client.recv()] == [f"4{ANNOUNCEMENT}", b"cells"]
    assert writes[-1] == b"\x82\x05cells"
    page.client.send_close()
    until(lambda: closes)


def test_a_timeout_from_the_socket_ends_the_connection(site):
    """web/sockets/limited_socket.py drops a page that is too far ahead so."""

    def time_out(_size):
        raise TimeoutError

    page, ws = site.join_with_websocket()
    ws.sock = SimpleNamespace(recv=time_out, sendall=ws.sock.sendall, close=ws.sock.close)
    page.client.send('42["say","hello"]')  # This ends the read that is already waiting.
    until(lambda: page.engineio_sid not in site.server.environ)


def test_unread_messages_wait_in_one_lasting_list(site):
    """web/sockets/limited_socket.py keeps that list, and stops reading while it is long."""
    page, ws = site.join_with_websocket()
    unread, lengths = ws.input_buffer, []
    site.server.on("say", lambda _sid: lengths.append(len(unread)))
    page.client.sock.sendall(websocket.ABNF.create_frame('42["say"]', websocket.ABNF.OPCODE_TEXT).format() * 3)
    until(lambda: len(lengths) == 3)
    assert lengths == [2, 1, 0]


def test_a_websocket_is_not_connected_once_the_server_has_said_goodbye(site):
    """web/sockets/limited_socket.py then stops reading, even if the page does not answer."""
    _, ws = site.join_with_websocket()
    assert ws.connected
    ws.close()
    assert not ws.connected


def test_a_size_limit_set_on_an_open_websocket_cuts_off_an_unfinished_message(site):
    """web/sockets/transport.py sets it, since Engine.IO does not."""
    page, ws = site.join_with_websocket()
    ws.max_message_size = 100
    page.client.send_frame(websocket.ABNF.create_frame("4" * 101, websocket.ABNF.OPCODE_TEXT, fin=0))
    assert int.from_bytes(page.client.recv_frame().data[:2]) == websocket.STATUS_MESSAGE_TOO_BIG


@pytest.mark.parametrize("hidden", [False, True])
def test_compression_is_agreed_only_if_the_environ_offers_it(site, hidden):
    """web/runtime/serving.py hides the offer."""

    class Handler(pywsgi.WSGIHandler):
        def get_environ(self):
            return {key: value for key, value in super().get_environ().items() if not (hidden and "EXTENSIONS" in key)}

    site.http.handler_class = Handler
    client = site.dial(header=["Sec-WebSocket-Extensions: permessage-deflate"])
    assert ("sec-websocket-extensions" in client.getheaders()) != hidden


def test_a_finished_websocket_leaves_an_http_answer_that_can_be_held_back(site):
    """web/runtime/serving.py knows that answer by its status, and does not write it."""
    statuses = Queue()

    class Handler(pywsgi.WSGIHandler):
        def process_result(self):
            statuses.put(self.code)
            self.close_connection = True

    site.http.handler_class = Handler
    client = site.join().client
    client.send_close()
    assert statuses.get(timeout=PATIENCE) in (None, 200)
    assert client.recv_frame().opcode == websocket.ABNF.OPCODE_CLOSE
    assert client.sock.recv(100) == b""
