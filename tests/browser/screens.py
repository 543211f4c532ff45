"""Every screen of the product, one after another."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.fake_room import BLINKER
from tests.support.programs import MARKS
from tests.support.wire import PATIENCE

WRONG_PROGRAM = MARKS.replace("n == 3", "n >= 3")
SPILLS = """() => [...document.querySelectorAll("body, #drawer, #drawer > *, dialog[open], dialog[open] > *")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.outerHTML.slice(0, 90))"""
"""The panels whose contents are too wide for them."""


def violations_on(tab):
    """This spares what `Axe.run` adds: loading axe again each time, and sending back every rule that passed."""
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(Axe().axe_script)
    return tab.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")


def every_screen(visit, server, **device):
    """Yields each screen's name, and a page that is showing it."""
    host = visit(server.url, **device)
    yield "first", host
    for name, sign in {
        "Patterns": ".entry",
        "Board": "#density",
        "Export": "#drawer select:visible",
        "My boards": ".empty",
    }.items():
        host.click(name)
        expect(host.tab.locator(sign).first).to_be_visible()
        yield name, host
        host.click("Close")
    host.click("Step", "History")
    expect(host.tab.locator("#chart canvas")).to_be_visible()
    yield "History", host
    host.click("Enlarge")
    yield "the large chart", host
    host.keyboard.press("Escape")
    host.click("Close", "Learn", "My album")
    expect(host.tab.locator("#album")).to_be_visible()
    yield "the album", host
    host.click("Close")
    host.click("My boards")
    expect(host.tab.locator(".card")).to_be_visible()
    yield "a stored board", host
    host.click("Close", "Select")
    host.keyboard.press("Control+a")
    host.open("x = 1, y = 1\nz!")
    expect(host.messages.locator(".warning")).to_be_visible()
    yield "a selection and a refusal", host
    host.open("x = 3, y = 1, rule = WireWorld:K12*,8\nBAC!")
    expect(host.button("wire")).to_be_visible()
    yield "the palette", host
    host.click("Board", "Choose a rule")
    yield "the rules", host
    host.click("Life")
    expect(host.button("Change it anyway")).to_be_visible()
    yield "a rule with fewer states", host
    host.click("Close")
    host.open(f"{BLINKER}", "Blinker.json")
    host.click("Pencil")
    for name in "Help", "Share":
        host.click(name)
        yield name, host
        host.click("Close")

    host.click("Learn")
    yield "Learn", host
    host.click("Write it yourself")
    expect(host.field("Your program")).to_be_visible()
    yield "Write it yourself", host
    host.choose("In place, step by step")
    host.click(*["Next cell"] * 12)
    yield "In place", host
    host.choose("Check pasted output")
    for field in "The start", "What your program printed":
        host.field(field).fill(BLINKER)
    host.click("Check")
    expect(host.tab.locator("#report .differences")).to_be_visible()
    yield "Check pasted output", host
    host.keyboard.press("Escape")
    host.click("Why this cell?")
    host.field("Births and deaths").check()
    yield "Why", host
    host.field("Births and deaths").uncheck()
    host.click("Back to the list", "Name what is there")
    expect(host.tab.locator("#objects")).to_contain_text(host.say("blinker"))
    yield "Name what is there", host

    guest = visit(host.tab.url, **device)
    yield "a guest", guest
    host.click("Back to the list", "Predict, then reveal", "Ask the class")
    guest.click("Hand it in")
    yield "a guest predicting", guest
    host.click("Reveal")
    expect(guest.tab.locator("#tally")).to_be_visible()
    yield "a guest's result", guest
    yield "the heat map", host
    host.click("End the prediction", "Learn", "Take the tour")
    expect(host.tab.locator(".step-bar")).to_be_attached()
    yield "the tour", host
    host.keyboard.press("z")
    expect(host.tab.locator("#controls")).to_have_css("opacity", "0")  # While they fade, their contrast is poor.
    yield "the projector", host
    host.keyboard.press("z")
    host.click("End the lesson", "Class")
    host.tab.locator(".guests [aria-expanded]").click()
    yield "Class", host
    host.click("Learn", "Challenges")
    yield "Challenges", host
    host.click("Stop this glider")
    guest.click("Check my try")
    expect(guest.tab.locator("#verdict")).to_contain_text(guest.say("Not yet."))
    yield "a guest's challenge", guest
    expect(host.tab.locator(".tile img")).to_be_visible()
    yield "the wall", host
    host.click("Results")
    expect(host.tab.locator("#results td button")).to_be_visible()
    yield "the results", host
    host.tab.locator("#results td button").click()
    expect(host.button("Replay on my screen")).to_be_visible()
    yield "a student's tries", host
    host.click("Close", "Their boards", "Pause everyone")
    host.tab.locator(".tile").click()
    expect(host.tab.locator("#banner")).to_contain_text(host.say("Back to the wall"))
    yield "a guest's board, shown", host
    yield "a guest, paused", guest
    for path in "join", "r/zzzzzzzz", "p/damaged", "language", "add":
        guest.tab.goto(f"{server.url}/{path}")
        yield path, guest


def teachers_screens(visit, server, **device):
    """The screens that `every_screen` does not pass through. Most of them are for getting a lesson ready."""
    host = visit(server.url, **device)
    for name in "More", "More tools":
        host.click(name)
        yield name, host
        host.keyboard.press("Escape")
    for name in "Colours", "Name and notes":
        host.click(name)
        yield name, host
        host.click("Close")
    host.click("My boards", "My browsers")
    expect(host.tab.locator("#add-address")).to_be_visible()
    yield "My browsers", host
    host.keyboard.press("Escape")
    host.click("Close", "Learn", "Experiment")
    host.tab.locator("#experiment summary").click()
    host.field("Trials").select_option("5")
    host.click("Run")
    expect(host.tab.locator("#trial-status")).to_have_role("status", timeout=PATIENCE * 1000)
    yield "Experiment", host
    host.keyboard.press("Escape")
    host.tab.set_input_files("#programs", {"name": "1.py", "mimeType": "", "buffer": WRONG_PROGRAM.encode()})
    host.tab.locator("#program-results button").wait_for(timeout=PATIENCE * 1000)
    yield "Mark many files", host
    host.tab.locator("#program-results button").click()
    expect(host.tab.locator("#program-verdict .verdict")).to_be_visible(timeout=PATIENCE * 1000)
    yield "a program's verdict", host
    host.keyboard.press("Escape")
    host.click("Lessons")
    expect(host.tab.locator(".lesson-row").first).to_be_visible()
    yield "the lessons", host
    host.click("A first lesson", "Homework")
    yield "Homework", host
    host.keyboard.press("Escape")
    yield "a lesson", host
    host.click("Copy and change")
    for kind in "Predict", "Ask", "Make", "Code", "Show":
        host.choose(kind)
        yield f"the editor, at {kind}", host
    host.click("Finish editing", "Close", "Share")
    host.field("Students type their names").check()
    host.click("Close")
    guest = visit(host.tab.url, **device)
    expect(guest.field("Your name")).to_be_visible()
    yield "a guest's name", guest
    guest.field("Your name").fill("李")
    guest.click("Join")
    host.click("Learn", "Lessons", "A first lesson", "Start lesson")
    steps = guest.tab.locator(".step-bar i")
    expect(steps.first).to_be_attached()
    for at in range(steps.count()):
        expect(steps.nth(at)).to_contain_class("here")
        yield f"a guest at step {at + 1}", guest
        if at + 1 < steps.count():
            host.click("Next step")
    host.click("Results", "More for these results", "Add hand-ins…")
    host.tab.set_input_files("#hand-in-files", {"name": "1", "mimeType": "", "buffer": b"1"})
    expect(host.button("Discard")).to_be_visible()
    yield "Hand-ins", host
    for path in "worksheet", "key":
        guest.tab.goto(f"{server.url}/lessons/first-lesson/{path}")
        yield path, guest
