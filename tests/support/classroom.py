"""A room on a real server, with its host and guests."""

import sqlite3
from contextlib import ExitStack, closing

from lifeboard.life.quota import Quota
from lifeboard.store import codec
from tests.support.wire import Client, new_cookie


class Classroom(ExitStack):
    def __init__(self, server, code=None, cookie=None):
        super().__init__()
        self.server, self.code = server, code or server.new_room()
        self.host = self.enter_context(Client(server, self.code, cookie))

    def join(self, cookie=None):
        return self.enter_context(Client(self.server, self.code, cookie or new_cookie()))

    def request(self, page, path, body=None):
        return self.server.request(f"/api/rooms/{self.code}/{path}", body, Cookie=page.cookie)

    def arrange(self, *pages, kind="arrange", **fields):
        """Give an order as the host, and let each page hear of it."""
        self.host.emit("command", {"type": kind, **fields})
        for page in self.host, *pages:
            settle(page)


def settle(page):
    """Its newest frame, once all that was sent to it before has come. A move drops a question, so ask until heard."""
    view = {"x": "0", "y": "0", "width": 200, "height": 200}
    while True:
        subscription, page.next_id = page.seat["subscription"], page.next_id + 1
        page.emit("command", {"type": "watch", "view": view, "id": page.next_id})

        def reply():
            return next((reply for reply in page.replies if reply["id"] == page.next_id), None)

        page.until(lambda subscription=subscription: reply() or page.seat["subscription"] != subscription)
        if page.seat["subscription"] == subscription:
            page.until(lambda: page.frames and page.frames[-1]["revision"] >= reply().get("revision", 0))
            return page.frames[-1]


def on_disk(folder, code):
    with closing(sqlite3.connect(folder / "boards.sqlite3")) as connection:
        row = connection.execute("SELECT board FROM rooms WHERE code = ?", [code]).fetchone()
    return codec.unpacked(row[0], Quota()) if row else None


def dot(x, y=0, **more):
    return {"x": str(x), "y": str(y), "cells": [[0, 0]], "alive": True, **more}
