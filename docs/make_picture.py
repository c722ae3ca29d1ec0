"""Makes the README's picture from the report on greedy.py: python -m docs.make_picture."""

from contextlib import chdir
from pathlib import Path

import ttt
from tests.browser import chromium, watched_tab
from tests.support import ENGINES
from ttt._report.pages.report import report_page

# Only the verdict and the losing game are left.
CROP = """
.masthead, .made, #sides, section:not(.failure), .failure :is(h2, .desk) { display: none; }
body { padding: 10px 28px 26px; }
body::before { height: 100%; }
h1 { font-size: 2.05rem; }
.verdict { margin-top: 1.4rem; }
.failure { margin: 0; border: 0; }
.strip { --size: 5.75rem; justify-content: space-between; }
"""


def main():
    with chdir(ENGINES):
        result = ttt.verify("greedy.py")
    view = {"viewport": {"width": 920, "height": 200}, "device_scale_factor": 2}
    with chromium() as browser, watched_tab(browser, **view) as page:
        page.set_content(report_page(result, []))
        page.add_style_tag(content=CROP)
        page.screenshot(path=Path(__file__).with_name("refutation.png"), full_page=True)


if __name__ == "__main__":
    main()
