"""Lifeboard from its app factory, in the test's own process. It runs whenever the test waits for it."""

import logging
import socket
from logging.handlers import BufferingHandler

from gevent import socket as gevent_socket

from lifeboard.store.browsers import OWNER
from lifeboard.store.database import Database
from lifeboard.web.access.policy import AccessPolicy
from lifeboard.web.app import create_app
from lifeboard.web.runtime.serving import LOOPBACK, Listener
from tests.support.wire import PATIENCE, Site


class App(Site):
    is_in_process = True

    def __init__(self, data=None):
        """With no `data` folder, the store is in memory."""
        if data:
            data.mkdir(exist_ok=True)
        self.listener, self.errors = Listener(LOOPBACK, 0), BufferingHandler(1000)
        self.errors.setLevel(logging.ERROR)
        logging.getLogger("lifeboard").addHandler(self.errors)
        flask = create_app(AccessPolicy(self.listener), Database(data and data / "boards.sqlite3"))
        self.services, self.port = flask.extensions["lifeboard"], self.listener.port
        self.url, self.is_stopped = f"http://{LOOPBACK}:{self.port}", False
        self.listener.start(flask)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        logging.getLogger("lifeboard").removeHandler(self.errors)
        assert not [self.errors.format(record) for record in self.errors.buffer]

    @property
    def owners_link(self):
        return f"{self.url}/?key={self.services.repository.run(lambda database: database.browsers.new_key(OWNER))}"

    def dial(self, at):
        connection = gevent_socket.create_connection((at, self.port), PATIENCE)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def stop(self):
        """As if it were killed: what has not been saved is lost."""
        if not self.is_stopped:
            self.is_stopped = True
            self.listener.stop()
            self.services.registry.close()
            self.services.repository.run(Database.close)
