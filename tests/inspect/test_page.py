"""The profile's page, in a real browser."""

import csv
import json
import re
import subprocess
from html import unescape

from command import CommandTest
from kernels import launch, marks

HOSTILE = '</script><img src=x onerror=document.body.remove()><!-- " {data} &amp;'
# Runs after the page's own script, and leaves its answer in the document.
VISITOR = """<script>
const answer = (() => {{ {} }})();
document.documentElement.textContent = JSON.stringify(answer);
</script>"""


class Page(CommandTest):
    def visit(self, script):
        page = self.folder / "visited.html"
        page.write_bytes((self.folder / "p.html").read_bytes() + VISITOR.format(script).encode())
        browser = ["chromium", "--headless", "--no-sandbox", "--disable-background-networking"]
        browser += [f"--user-data-dir={self.folder}/browser", "--window-size=1400,1000"]
        done = subprocess.run(
            [*browser, "--enable-logging=stderr", "--dump-dom", page.as_uri()],
            capture_output=True,
            text=True,
            check=True,
            timeout=120,
        )
        self.assertNotIn("CONSOLE", done.stderr)
        return json.loads(unescape(re.search(r"<html[^>]*>(.*)</html>", done.stdout, re.S)[1]))

    def test_it_shows_each_kernel_and_the_pipeline(self):
        program = launch("bottlenecks.cl", 256, 64, "divergence", "conflicts")
        self.gyre("profile", "-o", "p.html", "--", *program)
        first, second, painted, pipeline = self.visit("""
            const texts = what => [...document.querySelectorAll(what)].map(one => one.textContent);
            const view = () => [texts('.verdict h3')[0], texts('#kernel .chosen .code')[0]];
            const first = view();
            document.querySelectorAll('#kernels tbody tr')[1].click();
            const canvas = document.querySelector('canvas');
            const pixels = canvas.getContext('2d').getImageData(100, 20, 1000, 300).data;
            canvas.onclick({offsetX: 90, offsetY: 50});
            return [first, view(), pixels.filter(Boolean).length, texts('#timeline h3')[1]];""")
        for (verdict, source), kernel in [(first, "conflicts"), (second, "divergence")]:
            ((line, cause),) = marks("bottlenecks.cl")[kernel].items()
            self.assertEqual(verdict, f"Bottleneck: {cause} at program.cl:{line}")
            self.assertIn(f"// <- {cause}", source)
        self.assertGreater(painted, 10000)
        self.assertEqual(pipeline, "The pipeline: core 0 warp 1")

    def test_names_and_source_stay_text(self):
        name = '=1+1,"<b>'
        source = self.folder / "hostile.cl"
        head = "kernel void k(global int* out, global int* in, local int* s, int n)"
        source.write_bytes(
            f"{head} __asm__({json.dumps(name)});\r\n{head} {{\r\n"
            f"  out[get_global_id(0)] = n; // {HOSTILE}".encode()
            + b"\xe9\r\n}\r\n"
        )
        files = "-o p.html --json p.json --perfetto t.json --instructions i.csv"
        self.gyre(
            "profile", "--config", "small", *files.split(), "--", *launch(source, 16, 16, name)
        )
        elements, heading, code = self.visit("""
            return [document.querySelectorAll('img, b').length,
                    document.querySelector('#kernel h2').textContent,
                    [...document.querySelectorAll('.code')].map(one => one.textContent)];""")
        self.assertEqual((elements, heading), (0, name))
        self.assertIn(f"  out[get_global_id(0)] = n; // {HOSTILE}\ufffd", code)
        self.assertEqual(
            json.loads((self.folder / "p.json").read_text())["kernels"][0]["name"], name
        )
        events = json.loads((self.folder / "t.json").read_text())["traceEvents"]
        self.assertIn(name, [event["name"] for event in events])
        with open(self.folder / "i.csv", newline="") as table:
            self.assertEqual({row["kernel"] for row in csv.DictReader(table)}, {"'" + name})

    def test_a_thousand_launches_make_a_small_page(self):
        program = launch("bottlenecks.cl", 16, 16, *["grow", "feed_back"] * 500)
        self.gyre("profile", "--config", "small", "-o", "p.html", "--", *program)
        self.assertLess((self.folder / "p.html").stat().st_size, 300_000)
        self.assertIn(
            "Launches: 1,000.", self.visit("return document.getElementById('machine').textContent;")
        )
