from pathlib import Path
from tests.browser.test_hand_ins import *
from tests.support.hand_ins import *
def test_fixture(page, offline):
    homework_of(page, WITH_CODE)
    sent = done_at_home(offline(downloaded(page, "Homework", "Save as a web page"), has_touch=True), "Zoë Ó")
    Path("tests/takeaway/hand-in-1.txt").write_bytes(sent); Path("tests/takeaway/hand-in-1.toml").write_text(WITH_CODE.lstrip()+"\n")
def test_shots(visit, tmp_path):
  for n,o in ("d",{}),("p",SMALL_PHONE|{"color_scheme":"dark","device_scale_factor":1}):
    page=visit(theme=None,**o); h=homework_of(page); page.tab.reload()
    def s(k): page.tab.wait_for_timeout(700); page.tab.screenshot(path=f"/tmp/c-{n}{k}.png")
    page.click("More","Results"); s(0); page.click("Add hand-ins"); s(1)
    e=hand_ins_of("x", LESSON.replace("square of","sq"))
    fs={"a.txt":h("Ada Lovelace"),"b.txt":h("Bo Chen"),"c.txt":h("Sam"),"d.txt":h("Sam",browser="2"),"e.txt":h("Di",is_practice=True),"f.txt":e("Ed"),"g.csv":h("Flo")[:150],"Gus_2_assignsubmission_file/photo.jpg":"x"}
    (tmp_path/"m.zip").write_bytes(zipped(fs)); drop(page,tmp_path/"m.zip"); expect(dialog(page)).to_contain_text("waiting"); s(2)
    page.click("Add them all as new students"); expect(dialog(page)).to_contain_text("added"); page.button("Choose files…").scroll_into_view_if_needed(); s(3); page.click("Close"); s(4)
