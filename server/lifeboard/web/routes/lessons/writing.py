"""My lessons: listing, writing, opening and downloading them."""

from flask import Blueprint

writing = Blueprint("writing", __name__)
