"""A lesson on paper: a worksheet, or its answer key."""

from flask import Blueprint

printing = Blueprint("printing", __name__)
