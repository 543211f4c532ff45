"""Whatever reaches the port by mistake, nothing is printed in the teacher's terminal."""

import json
import socket
import ssl
from contextlib import closing, suppress

import pytest
import websocket

from tests.support.wire import PATIENCE, Server, running_first

NOT_SOCKET_IO = ["hello", "", "9", "4", "4hello", "42", "42{", "42[]", "42[[]]", "40{", "b!", "bA", "4" + "[" * 5000]


@pytest.fixture(scope="module")
def quiet():
    with Server() as server:
        yield server


def printed(server):
    """One thread serves all requests, so once this one is answered, those that have ended have had their say."""
    assert server.request("/join").status == 200
    return server.take_errors()


def connected(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def test_https_is_hung_up_on(quiet):
    with connected(quiet) as plain, pytest.raises((ssl.SSLEOFError, ConnectionError)):
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_socket(plain, server_hostname="localhost")
    assert printed(quiet) == ""


@pytest.mark.parametrize(
    "data", [bytes(range(255, -1, -1)), bytes(100), b"hello\r\n\r\n", b"GET / HTTP/1.1\r\n\xff\x00\r\n\r\n"]
)
def test_bytes_that_are_not_http(quiet, data):
    with connected(quiet) as plain, suppress(ConnectionError):
        plain.sendall(data)
        plain.shutdown(socket.SHUT_WR)
        while plain.recv(4096):
            pass
    assert printed(quiet) == ""


@pytest.mark.parametrize("message", [*NOT_SOCKET_IO, b"\xff\x00"])
def test_a_websocket_message_that_is_not_socket_io(quiet, message):
    address = f"ws://127.0.0.1:{quiet.port}/socket.io/?EIO=4&transport=websocket"
    with closing(websocket.create_connection(address, timeout=PATIENCE)) as page, suppress(ConnectionError):
        page.recv()
        page.send(message, websocket.ABNF.OPCODE_BINARY if isinstance(message, bytes) else websocket.ABNF.OPCODE_TEXT)
        page.send("1")  # Engine.IO's goodbye.
    assert printed(quiet) == ""


@pytest.mark.parametrize("body", [*NOT_SOCKET_IO, b"\xff\x00", "\x1e".join("6" * 100)])
def test_a_polling_post_that_is_not_socket_io(quiet, body):
    path = "/socket.io/?EIO=4&transport=polling"
    session = json.loads(quiet.request(path).body[1:])["sid"]
    assert quiet.request(f"{path}&sid={session}", body).status in (200, 400)
    assert printed(quiet) == ""


@pytest.mark.parametrize("error", ["ConnectionResetError", "ConnectionAbortedError", "TimeoutError"])
def test_a_page_that_has_gone_when_the_server_says_goodbye(tmp_path, error):
    script = f"""
import gevent.socket
sendall = gevent.socket.socket.sendall
def failing(socket, data, *flags):
    if bytes(data[:1]) == b"\\x88":  # A WebSocket's closing frame.
        sendall(socket, data)
        raise {error}
    return sendall(socket, data, *flags)
gevent.socket.socket.sendall = failing
"""
    with Server(**running_first(tmp_path, script)) as server:
        address = f"ws://127.0.0.1:{server.port}/socket.io/?EIO=4&transport=websocket"
        with closing(websocket.create_connection(address, timeout=PATIENCE)) as page:
            page.send("4nonsense")
            while page.recv_frame().opcode != websocket.ABNF.OPCODE_CLOSE:
                pass
        assert printed(server) == ""
