"""The workbench in a browser."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

M_BIAS = "U1 -> A; U1 -> M; U2 -> M; U2 -> Y; A -> Y; U1 [latent]; U2 [latent]"
CONFOUNDED = "A [exposure]; Y [outcome]; L -> A -> Y; L -> Y"


def settle(page):
    page.wait_for_selector("#workbench[aria-busy=false]")


def visit(page, path="/", key=None):
    page.goto(path)
    if key:
        page.get_by_label("Key").fill(key)
        page.keyboard.press("Enter")
    settle(page)


def write(page, text):
    page.get_by_label("Graph", exact=True).fill(text)
    settle(page)


def box(page, name, role):
    return page.get_by_label(f"{name}: {role}", exact=True)


def tick(page, name, role):
    box(page, name, role).click()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("with_keys", [False, True])
def test_a_newcomer_repairs_m_bias_saves_breaks_the_claim_and_reads_the_diff(page, service, with_keys):
    visit(page, key=with_keys and service.keys.create("ana", "editor"))
    write(page, M_BIAS)
    verdict, path = page.locator("#verdict"), page.locator("#dag .edge[data-emphasis=path]")
    expect(verdict).to_contain_text("Choose a treatment and an outcome")
    tick(page, "A", "Treatment")
    tick(page, "Y", "Outcome")
    expect(page.locator("#swig svg")).to_contain_text("Y(a)")

    page.locator("#dag .node[data-variable=M]").click()
    expect(verdict).to_contain_text("Adjusting for M is not admissible")
    expect(verdict).to_contain_text("A <- U1 -> M <- U2 -> Y")
    expect(path).to_have_count(4)

    press(page, "Repair: adjust for nothing")
    expect(verdict).to_contain_text("Adjusting for nothing is admissible")
    expect(verdict.get_by_role("math")).to_be_visible()
    expect(path).to_have_count(0)

    press(page, "Save…")
    page.get_by_label("Model name").fill("m-bias")
    press(page, "Save a new model")
    expect(page.locator("#status")).to_have_text("Saved as version 1.")

    write(page, f"{M_BIAS}; U1 -> Y")
    press(page, "Save…")
    press(page, "Save a new version")
    expect(page.locator("#refusal")).to_contain_text("A <- U1 -> Y is open")
    assert service.project("default").models.get("m-bias").latest == 1
    page.get_by_label("Save all the same").check()
    press(page, "Save a new version")
    expect(page.locator("#status")).to_have_text("Saved as version 2.")
    saved = service.project("default").models.version(service.project("default").models.resolve("m-bias", "2"))
    assert [(it.name, it.how) for it in saved.accepted_broken] == [("primary", "fails")]
    assert (saved.graph["treatments"], saved.author) == (["A"], "ana" if with_keys else None)

    page.goto("/models/m-bias?from=1&to=2")
    expect(page.locator(".edge[data-emphasis=added][data-source=U1][data-target=Y]")).to_be_visible()
    expect(page.locator("main")).to_contain_text("A <- U1 -> Y")


def test_a_stored_version_opens_with_its_claims_roles_and_a_save_keeps_the_other_claims(page, server, service):
    roles = {"treatments": ["A"], "outcomes": ["Y"]}
    claims = [
        {"name": "main", "question": "admissibility", "query": roles | {"adjust": ["L"]}},
        {"name": "other", "question": "identification", "query": roles},
    ]
    server.call("POST", "/v1/models", {"name": "study", "graph": "L -> A -> Y; L -> Y", "claims": claims})
    visit(page, "/?model=study&version=1")
    expect(page.locator("#verdict")).to_contain_text("Adjusting for L is admissible for the effect of A on Y")
    write(page, "Z -> L -> A -> Y; L -> Y")
    press(page, "Save…")
    press(page, "Save a new version")
    expect(page.locator("#status")).to_have_text("Saved as version 2.")
    saved = service.project("default").models.version(service.project("default").models.resolve("study", "2"))
    assert [(claim.name, claim.holds) for claim in saved.claims] == [("main", True), ("other", True)]

    visit(page, "/?model=study&version=1")
    write(page, "W -> L -> A -> Y; L -> Y")
    press(page, "Save…")
    press(page, "Save a new version")
    expect(page.locator("#refusal")).to_contain_text("the latest is 2")


@pytest.mark.parametrize(
    ("question", "fields"),
    [("sequential", {"covariates": [[]], "regime": "dynamic"}), ("identification", {"given": ["D"]})],
)
def test_a_failing_claim_opens_with_its_own_fields_and_a_save_does_not_mend_it(page, server, question, fields):
    claims = [{"name": "primary", "question": question, "query": {"treatments": ["A"], "outcomes": ["Y"]} | fields}]
    graph = f"{CONFOUNDED}; Y -> D; A -> D; A <-> D"
    server.call("POST", "/v1/models", {"name": "study", "graph": graph, "claims": claims})
    visit(page, "/?model=study")
    expect(page.locator(f"#{question} .sign.no")).to_be_visible()
    expect(page.locator(f"#{question}")).to_contain_text("in the claim")
    press(page, "Save…")
    press(page, "Save a new version")
    expect(page.locator("#status")).to_have_text("Nothing differs from version 1.")


def test_selection_that_was_marked_after_a_claim_was_made_counts_against_it(page, server):
    claims = [{"name": "primary", "question": "admissibility", "query": {"adjust": ["L"], "selected": []}}]
    server.call("POST", "/v1/models", {"name": "study", "graph": CONFOUNDED, "claims": claims})
    later = {"graph": f"{CONFOUNDED}; Y -> S; S [selected]", "accept_broken": ["primary"]}
    server.call("POST", "/v1/models/study/versions", later)
    visit(page, "/?model=study&version=2")
    expect(page.locator("#verdict")).to_contain_text("is not admissible")


def test_a_slow_upload_never_overwrites_what_was_typed_since(page):
    visit(page)
    held = []
    page.route("**/workbench/text", lambda route: held.append(route))
    with page.expect_request("**/workbench/text"):
        page.locator("#file").set_input_files({"name": "old.dag", "mimeType": "text/plain", "buffer": b"Old -> Y"})
    write(page, "New -> Y")
    with page.expect_event("requestfinished"):
        held[0].fulfill(json={"graph": "Old -> Y"})
    tick(page, "Y", "Outcome")
    expect(page.locator("#graph")).to_have_value("New -> Y")


def test_a_reader_is_told_that_it_cannot_save_and_the_curl_call_leaves_the_key_out(page, server, service):
    key = service.keys.create("rui", "reader")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, key=key)
    write(page, f'{CONFOUNDED}; "it\'s $(odd)" -> Y')
    press(page, "Copy curl call")
    expect(page.locator("#status")).to_have_text("Copied.")
    call = page.evaluate("navigator.clipboard.readText()")
    *words, body = shlex.split(call)
    assert words == [
        "curl",
        "-s",
        f"{server.url}/v1/admissibility",
        "-H",
        "Authorization: Bearer $SINGLEWORLD_KEY",
        "-d",
    ]
    answer = server.call("POST", "/v1/admissibility", json.loads(body), {"Authorization": f"Bearer {key}"}).json
    assert answer["suggestion"]["adjust"] == ["L"]

    press(page, "Save…")
    expect(page.locator("#save")).to_contain_text("cannot save")
    expect(page.get_by_role("button", name="Save a new model")).to_be_disabled()


def test_hostile_names_stay_text(page):
    name = "<img src=x onerror=alert(1)>'"
    visit(page)
    write(page, f'A [exposure]; Y [outcome]; A -> Y; "{name}" -> {{A Y}}; __proto__ -> {{A Y}}')
    press(page, "Repair")
    expect(page.locator("#verdict")).to_contain_text(f"Adjusting for {name} and __proto__ is admissible")
    expect(box(page, name, "Adjusted")).to_be_checked()
    expect(page.locator("main img")).to_have_count(0)
    write(page, "A -> <img src=x>")
    expect(page.locator("#fault")).to_contain_text("<img src=x>")
    expect(page.locator("main img")).to_have_count(0)


def test_a_slow_reply_never_overwrites_a_newer_one(page):
    visit(page)
    held = []
    page.route(
        "**/workbench", lambda route: held.append(route) if "Old" in route.request.post_data else route.fallback()
    )
    with page.expect_request("**/workbench"):
        page.locator("#graph").fill("Old -> Y")
    write(page, "New -> Y")
    with page.expect_event("requestfinished"):
        held[0].fallback()
    press(page, "Copy curl call")  # a round of the page's own work, after the late reply
    expect(page.locator("#curl")).to_contain_text("New -> Y")
    expect(page.locator("#variables tbody th")).to_have_text(["New", "Y"])


def test_the_keyboard_marks_and_unmarks_and_keeps_its_place(page):
    visit(page)
    write(page, f"{CONFOUNDED}; L [latent]")
    box(page, "L", "Latent").focus()
    page.keyboard.press("Space")
    expect(page.locator("#verdict")).to_contain_text("Repair: adjust for L")
    expect(box(page, "L", "Latent")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Space")
    expect(page.locator("#verdict")).to_contain_text("Adjusting for L is admissible")
    expect(box(page, "L", "Adjusted")).to_be_focused()


def test_a_mark_that_is_typed_after_a_click_counts(page):
    visit(page)
    write(page, CONFOUNDED)
    tick(page, "L", "Adjusted")
    for text in (f"{CONFOUNDED}; L [latent]", f"{CONFOUNDED}; L [latent]; Z"):
        write(page, text)
        expect(box(page, "L", "Latent")).to_be_checked()
        expect(page.locator("#identification")).to_contain_text("not identified")


def test_a_syntax_error_points_at_its_line_and_keeps_the_text(page):
    visit(page)
    write(page, text := "A -> Y\nL -> -> A\nL -> Y")
    expect(page.locator("#verdict")).to_be_empty()
    press(page, "Go to line 2")
    assert page.locator("#graph").evaluate("it => it.value.slice(it.selectionStart, it.selectionEnd)") == "L -> -> A"
    expect(page.locator("#graph")).to_have_value(text)
    write(page, CONFOUNDED)
    expect(page.locator("#fault")).to_be_empty()


def test_a_utf16_upload_is_drawn_and_downloaded(page):
    visit(page)
    content = "Âge -> A -> Y; A [exposure]".encode("utf-16")
    page.locator("#file").set_input_files({"name": "study.dag", "mimeType": "text/plain", "buffer": content})
    expect(page.locator("#dag svg")).to_contain_text("Âge")
    for button, start in [("Download the DAG as SVG", "<svg"), ("Download the SWIG as TikZ", r"\begin{tikzpicture}")]:
        with page.expect_download() as download:
            press(page, button)
        assert start in download.value.path().read_text()


def test_population_data_and_the_target_count_under_selection(page):
    visit(page)
    write(page, f"{CONFOUNDED}; L -> S; S [selected]; L [adjusted]")
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("is not admissible")
    page.locator("[name=population]").check()
    expect(verdict).to_contain_text("is admissible")
    page.locator("[name=population]").uncheck()
    expect(verdict).to_contain_text("is not admissible")
    page.get_by_label("Target").select_option("selected")
    expect(verdict).to_contain_text("is admissible")
    expect(verdict).to_contain_text("among the selected")


def test_every_example_has_a_verdict_and_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page)
    for index in range(1, page.locator("#example option").count()):
        page.get_by_label("Example").select_option(index=index)
        settle(page)
        expect(page.locator("#verdict")).to_contain_text(re.compile("admissible for the effect|is identified"))
        expect(page.locator(".pair svg")).to_have_count(2)
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_trial_is_saved_as_a_claim_and_its_change_is_shown_by_series(page):
    visit(page)
    page.get_by_label("Example").select_option(label="Statins: a target trial over 24 months")
    settle(page)
    page.get_by_label("Effect").select_option("direct")
    expect(page.locator("#verdict")).to_contain_text("direct effect")
    press(page, "Save…")
    page.get_by_label("Model name").fill("statins")
    press(page, "Save a new model")
    expect(page.locator("#status")).to_have_text("Saved as version 1.")

    visit(page, "/?model=statins")
    expect(page.get_by_label("Effect")).to_have_value("direct")
    write(page, page.get_by_label("Graph", exact=True).input_value() + "Frailty -> Statin[t]")
    expect(page.locator("#verdict")).to_contain_text("Repair: Measure Frailty.")
    press(page, "Save…")
    press(page, "Save a new version")
    page.get_by_label("Save all the same").check()
    press(page, "Save a new version")
    expect(page.locator("#status")).to_have_text("Saved as version 2.")
    page.goto("/models/statins?from=1&to=2")
    expect(page.locator("#changes")).to_contain_text("It added Frailty -> Statin[t].")
    assert page.locator("#changes li").count() < 12


def test_a_dispute_is_settled_by_a_click_and_survives_the_save(page, service):
    visit(page)
    page.get_by_label("Example").select_option(label="Coffee: the authors disagree")
    expect(page.locator("#verdict")).to_contain_text("Only the dispute over Stress -> Coffee matters")
    page.locator("#dag .node[data-variable=Stress]").click()
    expect(page.locator("#verdict")).to_contain_text("Adjusting for Age and Stress is admissible")
    press(page, "Save…")
    page.get_by_label("Model name").fill("coffee")
    press(page, "Save a new model")
    expect(page.locator("#status")).to_have_text("Saved as version 1.")
    visit(page, "/?model=coffee")
    tooltips = page.locator("#dag .edge[data-disputed] title").all_text_contents()
    assert sorted(tooltips) == ["Disputed", "Disputed", "Disputed: Studies differ"]
