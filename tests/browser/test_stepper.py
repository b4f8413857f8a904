"""Lesson 05, the turns and the form in real JupyterLab, on a projector's screen."""

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lesson(lab):
    lab.open("05_single_linkage.ipynb")
    lab.run_all()
    return lab


def test_to_the_last_merge_and_back(lesson):
    stepper = lesson.output('merges(d, "single")')
    forward, back = (stepper.get_by_role("button", name=name) for name in ("Next:", "Back"))
    sentence = stepper.locator(".ck-sentence")
    expect(sentence).to_contain_text("Which two are nearest?")
    box, next_box = stepper.bounding_box(), forward.bounding_box()
    window = lesson.page.locator(".jp-WindowedPanel-outer:visible").bounding_box()
    assert window["y"] <= box["y"] and box["y"] + box["height"] <= window["y"] + window["height"]

    seen = [sentence.inner_text()]
    for position in range(1, 13):
        forward.click()
        expect(sentence).not_to_have_text(seen[-1])
        seen.append(sentence.inner_text())
        assert (stepper.bounding_box(), forward.bounding_box()) == (box, next_box)
        if position == 3:
            expect(stepper).to_contain_text("d((35), 1) = min(3, 11) = 3")
            expect(stepper.locator("tr").last).to_have_text("(35)378")
    expect(stepper).to_contain_text("Heights: 2, 3, 5, 6")
    expect(stepper.get_by_role("img", name="4 of its 4 merges")).to_be_visible()
    expect(forward).to_be_disabled()
    for earlier in reversed(seen[:-1]):
        back.click()
        expect(sentence).to_have_text(earlier)
    expect(back).to_be_disabled()


def test_keyboard_play_and_reset(lesson):
    stepper = lesson.output('merges(d7, "single")')
    keys = lesson.page.keyboard
    stepper.get_by_role("button", name="Next:").focus()
    keys.press("Space")
    expect(stepper).to_contain_text("The smallest distance is 0.71")
    keys.press("Enter")
    expect(stepper).to_contain_text("1 and 4 join as (14)")
    keys.press("Tab")
    keys.press("ArrowRight")
    expect(stepper).to_contain_text("d((14), 5) = min(1.41, 1.58) = 1.41")
    keys.press("End")
    expect(stepper).to_contain_text("finished")
    stepper.get_by_role("button", name="Reset").click()
    expect(stepper).to_contain_text("Which two are nearest?")
    stepper.locator(".ck-play button").first.click()
    expect(stepper).to_contain_text("merge 2 of 6")
    stepper.get_by_role("button", name="Reset").click()
    expect(stepper.locator(".ck-play .fa-play")).to_be_visible()
    expect(stepper).to_contain_text("Which two are nearest?")


def test_a_menu_gets_the_keys_that_jupyterlab_would_take(lesson):
    stepper, cells = lesson.output("merges(d_iris"), len(lesson.cells())
    stepper.get_by_label("Linkage").focus()
    for key, title in (("ArrowDown", "Complete linkage"), ("a", "Average linkage")):
        lesson.page.keyboard.press(key)
        expect(stepper).to_contain_text(title)
    assert len(lesson.cells()) == cells


def test_another_choice_at_a_tie(lesson):
    stepper = lesson.output('merges(similarity, "single")')
    for _ in range(4):
        stepper.get_by_role("button", name="Next:").click()
    stepper.get_by_label("Tie: join").first.select_option(value="1 and 4")
    expect(stepper.get_by_role("button", name="Next: join 1 and 4")).to_be_visible()
    stepper.get_by_role("button", name="Reset").click()
    for _ in range(4):
        stepper.get_by_role("button", name="Next:").click()
    expect(stepper.get_by_role("button", name="Next: join 1 and 3")).to_be_visible()


def test_your_turn_with_a_mistake_on_the_way(lesson):
    turn = lesson.output("your_turn=True")
    check = turn.get_by_role("button", name="Check")

    def join(first, second):
        for name in (first, second):
            turn.get_by_role("button", name=name, exact=True).click()
        check.click()

    def write(row):
        for other, value in row.items():
            turn.get_by_label(f"to {other}", exact=True).fill(value)
        lesson.page.keyboard.press("Enter")

    join("A", "C")
    expect(turn).to_contain_text("some pair is nearer")
    join("D", "E")
    write({"A": "12", "B": "6", "C": "11"})
    expect(turn).to_contain_text("12 was kept, and not the smallest")
    expect(turn.get_by_label("to A", exact=True)).to_have_css("border-top-style", "dashed")
    expect(turn).to_contain_text("✓ d((DE), B) = 6")
    write({"A": "10"})
    for pair, row in ((("A", "C"), {"(DE)": "10", "B": "7"}), (("(DE)", "B"), {"(AC)": "7"})):
        expect(turn).to_contain_text("The row is right")
        expect(turn.locator(".widget-toggle-button:focus")).to_have_count(1)
        join(*pair)
        write(row)
    expect(turn).to_contain_text("The row is right")
    join("(AC)", "(BDE)")
    expect(turn).to_contain_text("You have built the whole tree")
    expect(turn).to_contain_text("Heights: 3, 4, 6, 7")


def test_awkward_labels_are_shown_as_typed(lab, tmp_path):
    source = """import coursekit as ck
odd = ck.DistanceMatrix.from_lower([[1], [2, 3]], labels=["<b>R&D</b>", "c", "$5 or $6"])
stepper = ck.widgets.merges(odd, your_turn=True)
stepper.turn.give_away(); stepper.turn.judge()
display(odd, odd.to_frame(), ck.agglomerate(odd), stepper)"""
    lab.run_cells(tmp_path, source)
    output = lab.output("odd = ")
    expect(output.get_by_label("to $5 or $6")).to_be_visible()
    for part in output.locator(".jp-OutputArea-child").all():
        expect(part).to_contain_text("<b>R&D</b>")
        expect(part).to_contain_text("$5 or $6")
    assert output.locator("mjx-container").count() == 0


def test_two_turns_and_the_working_by_keyboard_alone(lab, tmp_path):
    lab.run_cells(
        tmp_path,
        "import coursekit as ck\nck.widgets.kmeans_steps([0, 1, 5], 2, [1, 3], your_turn=True)",
        "ck.widgets.splits(ck.distance_matrix([0, 1, 5]), your_turn=True)",
        "ck.widgets.practice('mean_variance', seed=3)  # 9, 2, 10, 10, 4",
    )

    def play(control, keys, words):
        """Press named keys, type anything else, and wait for the reply."""
        for key in keys.split():
            if key[0].isupper():
                lab.page.keyboard.press(key)
            else:
                # All at once: a box holds back later letters until the kernel has had the first.
                lab.page.keyboard.insert_text(key)
        expect(control).to_contain_text(words)
        lab.wait_until_idle()
        expect(control.locator(":focus")).to_have_count(1)

    turn = lab.output("kmeans_steps")
    turn.get_by_role("button", name="Random start").focus()
    play(turn, "Tab Space Tab Tab Space Tab Tab Tab Space Tab Enter", "type the new centres")
    play(turn, "0.5 Tab 5 Enter", "The centres are right")
    expect(turn.locator(":focus")).to_have_css("outline-style", "solid")
    play(turn, "Tab Tab Tab Tab Tab Tab Enter", "Has k-means finished?")
    play(turn, "Tab Space Tab Enter", "Not one slip")

    turn = lab.output("splits")
    turn.get_by_label("diameter").focus()
    play(turn, "5 Enter", "The diameter is 5")
    play(turn, "3 Tab 2.5 Tab 4.5 Enter", "Who starts")
    play(turn, "Tab Tab Space Tab Enter", "3 starts the splinter group")
    play(turn, "-4 Tab -3 Enter", "Who follows")
    play(turn, "Tab Tab Space Tab Enter", "part at 5")
    play(turn, "1 Enter", "Not one slip")

    form = lab.output("practice")
    form.get_by_role("button", name="Show my working").focus()
    play(form, "Space", "deviation 1")
    form.get_by_label("deviation 1").focus()
    play(form, "2 Tab 5 Enter", "deviation 2 is not 5")
    assert len(lab.cells()) == 3
