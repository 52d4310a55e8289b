"""The report, in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on the PATH"
)


@pytest.fixture
def page():
    """Fails the test on any request but for a file, any message in the console and any dialog."""
    with sync_playwright() as playwright:
        page, trouble = playwright.chromium.launch(executable_path=CHROMIUM).new_page(), []
        page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        yield page
    assert trouble == []


def column(page, name):
    return page.locator(f"#table td.{name}").all_text_contents()


def test_a_relation_is_found_read_rejected_and_imported(page, project, cli, listed, tmp_path):
    rows = listed("relations")
    row = next(row for row in rows if row["status"] == "promoted" and row["relation"] == "leads")
    # The last run has written it.
    page.goto(project.report_file.as_uri())
    new = {(each["head"], each["tail"]) for each in rows if each["first_seen"] == "2025-03-02"}
    assert new and set(zip(column(page, "head"), column(page, "tail"), strict=True)) >= new

    page.get_by_role("button", name="facts in all").click()
    page.get_by_label("Relation", exact=True).select_option("leads")
    page.get_by_role("button", name="Head", exact=True).click()
    leaders = [each["head"] for each in rows if (each["status"], each["relation"]) == ("promoted", "leads")]
    assert column(page, "head") == sorted(leaders, key=str.lower)

    page.keyboard.press("/")
    page.keyboard.type(f"{row['head']} {row['tail']}".lower())
    page.keyboard.press("Enter")
    assert column(page, "head") == [row["head"]]
    quote = page.locator("blockquote").first
    expect(quote).to_contain_text(row["evidence"][0]["sentence"])
    assert set(quote.locator("mark").all_text_contents()) == {row["head"], row["tail"]}

    page.keyboard.press("r")
    page.get_by_label("Reason").fill("left in May")
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 1 decision").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    cli("review", "import", tmp_path / download.value.suggested_filename)

    assert listed("relations", "--status", "rejected") == [row | {"status": "rejected"}]
    assert listed("review", "list")[0]["reason"] == "left in May"
    cli("report")
    page.reload()
    page.get_by_role("button", name="1 reviewed").click()
    assert column(page, "status") == ["rejected"]
    expect(page.locator("#download")).to_be_disabled()


def test_watch_list_neighbourhood_trends_and_checks(page, project, cli, listed, sample):
    name = listed("relations")[0]["tail"]
    settings = project.root / "heer.toml"
    settings.write_text(settings.read_text().replace("[report]", f'[report]\nwatch = ["{name.lower()}"]'))
    cli("report")
    page.goto(project.report_file.as_uri())

    page.get_by_label("Period").select_option("")
    page.get_by_label("Watch list").check()
    own = listed("relations", "--entity", name)
    assert column(page, "head") == [row["head"] for row in own]
    neighbour = page.locator(".neighbourhood [role=button]").first
    other = neighbour.get_attribute("aria-label").partition(":")[0]
    neighbour.press("Enter")
    page.keyboard.press("Enter")
    assert column(page, "head") == [row["head"] for row in listed("relations", "--entity", other)]

    page.get_by_role("tab", name="Trends").click()
    expect(page.locator(".chart .trace")).to_have_count(4)
    assert page.evaluate("document.querySelector('.chart').data[0].y") == [
        len(set(day)) for day in sample.days
    ]
    page.get_by_role("tab", name="Checks").click()
    expect(page.locator("#checks .badge.built")).to_have_count(3)


def test_names_stay_text_in_the_page(page, project, cli, hostile_names):
    cli("report")
    page.goto(project.report_file.as_uri())
    page.get_by_role("button", name="facts in all").click()

    assert set(column(page, "head")) > set(hostile_names)
    expect(page.locator("blockquote").first).to_contain_text(hostile_names[1])
    assert not page.locator("main img, main a, main script").count()
