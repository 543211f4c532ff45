"""Reading an exported web page, and a hand-in, without a browser."""

import base64
import gzip
import json
import re


def contents_of(page):
    return json.loads(gzip.decompress(base64.b64decode(re.search(rb'id="contents">([^<]*)', page)[1])))


def handed_in(text):
    return json.loads(gzip.decompress(base64.b64decode(re.search(r"(?s)1\]\n(.*)\[End", text)[1] + "==")))
