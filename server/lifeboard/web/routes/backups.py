"""Back up and Restore, for one person's things."""

import shutil
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from flask import Blueprint, Response, request

from lifeboard.errors import RefusedError
from lifeboard.message import say
from lifeboard.store import restoring
from lifeboard.store.backup import EXTENSION, copy_rows, opened_backup, write_backup
from lifeboard.store.browsers import OWNER
from lifeboard.store.space import MB
from lifeboard.web.routes.context import as_json, caller, language, services
from lifeboard.web.routes.downloads import file_attachment
from lifeboard.web.routes.lessons.lookup import run_for_caller

MAX_UPLOAD_MB, MAX_UNPACKED_MB = 64, 256
"""For anyone but the owner, who is held only to the store's own budget."""

backups = Blueprint("backups", __name__, url_prefix="/api/backup")


@backups.errorhandler(OSError)
def no_scratch_space(error: OSError) -> tuple[Response, int]:
    return as_json(
        {"error": say("The server could not write a temporary file: {cause}.", cause=str(error.strerror))}
    ), 503


@backups.get("")
def back_up() -> Response:
    person = caller().person
    services().registry.save_rooms_of(caller())
    with ExitStack() as stack, TemporaryDirectory(prefix="lifeboard-") as folder:
        file = stack.enter_context(TemporaryFile())
        services().repository.run(lambda database: copy_rows(database, person, Path(folder)))
        run_for_caller(lambda: write_backup(Path(folder), file, is_whole_folder=False))
        stack.pop_all()
    return file_attachment(
        file, say("Lifeboard backup {date}", date=str(date.today())), EXTENSION, "application/octet-stream"
    )


@backups.post("")
def restore() -> Response:
    person, repository, registry = caller().person, services().repository, services().registry
    reader = language()
    budget = repository.run(lambda database: database.budget_bytes)
    most, most_unpacked = (budget, 2 * budget) if person == OWNER else (MAX_UPLOAD_MB * MB, MAX_UNPACKED_MB * MB)
    if (request.content_length or 0) > most:
        raise RefusedError(
            say("This file is past the limit of {most} MB. The command lifeboard restore takes it.", most=most // MB)
        )
    request.max_content_length = most
    with TemporaryFile() as file, ExitStack() as stack:
        shutil.copyfileobj(request.stream, file)
        backup = run_for_caller(lambda: stack.enter_context(opened_backup(file, most_unpacked)))
        registry.save_rooms_of(caller())
        added = repository.run(
            lambda database: restoring.restore(
                database, backup, person, lambda code: bool(registry.in_memory(code)), reader
            )
        )
    return as_json(added.summary)
