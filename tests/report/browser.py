"""Opens reports in headless Chromium, and checks what it makes of them. Usage: browser.py BUILD_DIR"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
MARKUP = [
    "<script>document.title='ran'</script>",
    "<img/src=x/onerror=document.title='ran'>",
    '"><svg/onload=document.title=`ran`>',
    "</title></text></table><!--&amp;",
]

# It holds the report in a frame, and prints what it finds there.
PROBE = """<iframe src="report.html" style="width:%dpx;height:900px;border:0"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  const widths = selector => all(selector).map(element => element.getBoundingClientRect().width);
  document.querySelector('pre').textContent = JSON.stringify({
    title: page.title,
    command: page.querySelector('pre').textContent,
    sections: all('h2').map(heading => heading.textContent),
    rows: all('.rows tr').map(row => [...row.cells].map(cell => cell.textContent)),
    labels: all('.bars td:first-child').map(cell => cell.title),
    boxes: all('.plan .name').map(text => text.textContent),
    spilling_labels: all('.plan g').filter(box => box.getBBox().width > 157).length,
    bars: widths('figure:first-of-type .bars div'),
    tasks: widths('.timeline rect'),
    foreign: all('script, img, iframe, link, a, [src], [href], [onload], [onerror]').length,
    requests: frames[0].performance.getEntriesByType('resource').length,
    too_wide: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  });
};
</script>"""


class ReportInBrowser(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))

    def seen(self, *job, width=1000):
        command = [QUERN, *job, "-q", "--report", "report.html"]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        probe = self.folder / "probe.html"
        probe.write_text(PROBE % width)
        browser = [
            os.environ.get("CHROMIUM", "chromium"),
            *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
            *("--disable-background-networking", "--disable-component-update"),
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={self.folder / 'profile'}",
            "--allow-file-access-from-files",
        ]
        dom = subprocess.check_output(
            [*browser, "--dump-dom", probe.as_uri()], stderr=subprocess.DEVNULL, text=True, timeout=120
        )
        found = json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom, re.DOTALL)[1]))
        self.assertEqual(found["title"], f"quern {job[0]}")
        for fault in ("foreign", "requests", "too_wide", "spilling_labels"):
            self.assertFalse(found[fault], fault)
        return found

    def test_every_part_is_drawn(self):
        page = self.seen("wordcount", EXAMPLES / "data/books")
        self.assertEqual(page["sections"], ["First rows", "Plan", "Tasks", "Hottest keys", "Counters"])
        self.assertEqual(page["boxes"], ["map text", "1. combine", "2. sort", "result"])
        self.assertEqual(page["rows"][:3], [["word", "count"], ["the", "14"], ["flour", "5"]])
        self.assertEqual(len(page["rows"]), 11)
        self.assertAlmostEqual(page["bars"][1] / page["bars"][0], 5 / 14, places=2)
        self.assertTrue(page["tasks"] and min(page["tasks"]) > 0)

    def test_a_phone_shows_it_whole(self):
        page = self.seen("degrees", "--from", "mill.example.org", EXAMPLES / "crawl", width=360)
        self.assertEqual(page["labels"][:5], ["1", "2", "3", "4", "5"])

    def test_markup_in_words_and_file_names_stays_text(self):
        name = "<img src=x onerror=alert(1)>"
        (self.folder / name).write_text(" ".join(MARKUP * 2))
        page = self.seen("index", name)
        self.assertEqual(page["rows"][1:], [[word, name] for word in sorted(MARKUP)])
        self.assertEqual(page["labels"], sorted(MARKUP))
        self.assertIn(f"'{name}'", page["command"])

    def test_markup_in_commands_and_counters_stays_text(self):
        (self.folder / "lines").write_text(f"{MARKUP[0]}\t{MARKUP[1]}\n")
        (self.folder / "map.sh").write_text('cat; echo "reporter:counter:<script>,<img src=x>,1" >&2')
        job = ["-files", "map.sh", "-input", "lines", "-output", "out", "-mapper", f"sh map.sh {MARKUP[3]}"]
        self.assertEqual(self.seen("streaming", *job)["rows"][1:], [MARKUP[:2]])


if __name__ == "__main__":
    QUERN = Path(sys.argv.pop(1), "quern").resolve()
    unittest.main()
