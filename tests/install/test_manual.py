"""The commands in the README and the manual work, and their links lead somewhere."""

import re

from command import SOURCE
from pages import PageTest, commands

PAGES = [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(PageTest):
    def test_commands(self):
        self.assertGreater(len(commands(SOURCE / "README.md")), 4)
        for page in PAGES:
            for line in commands(page):
                with self.subTest(page=page.name, line=line):
                    self.shell(line)

    def test_links(self):
        for page in [*PAGES, *SOURCE.glob("examples/**/*.md")]:
            for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([\w-]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
