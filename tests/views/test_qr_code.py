"""A link's QR code holds that link, and a link that is too long is told why it has none."""

import re
from urllib.parse import unquote

from pages import Worker

from metrics_core.views.page.qr_code import MOST_CHARACTERS

SITE = "https://example.org/metric-cards/en/#share=1."
MARGIN = 4


def outcome(address):
    return Worker("1,0.9\n0,0.2").act("qr_code", address=address)


def modules(image):
    """The side of the code and its dark modules, read from the runs of the image's path."""
    svg = unquote(image)
    side = int(re.search(r"viewBox='0 0 (\d+)", svg)[1]) - 2 * MARGIN
    path = re.search(r"stroke='#000' d='([^']*)", svg)[1]
    dark, x, y = set(), -MARGIN, -MARGIN
    for right, down, run in re.findall(r"[Mm](-?\d+) ([\d.]+)h(\d+)", path):
        x, y = x + int(right), y + int(float(down))
        dark |= {(y, x + step) for step in range(int(run))}
        x += int(run)
    return side, dark


def text_of_smallest_code(dark):
    """Reads a code of version 1, which has one block, as ISO/IEC 18004 lays it out."""
    masks = [
        lambda i, j: (i + j) % 2,
        lambda i, j: i % 2,
        lambda i, j: j % 3,
        lambda i, j: (i + j) % 3,
        lambda i, j: (i // 2 + j // 3) % 2,
        lambda i, j: i * j % 2 + i * j % 3,
        lambda i, j: (i * j % 2 + i * j % 3) % 2,
        lambda i, j: ((i + j) % 2 + i * j % 3) % 2,
    ]
    mask = masks[sum(((8, 2 + bit) in dark) << (2 - bit) for bit in range(3)) ^ 0b101]
    bits = ""
    for turn, right in enumerate([20, 18, 16, 14, 12, 10, 8, 5, 3, 1]):
        for i in range(21)[:: 1 if turn % 2 else -1]:
            for j in (right, right - 1):
                is_fixed = i == 6 or (i < 9 and not 8 < j < 13) or (i > 12 and j < 9)
                bits += "" if is_fixed else str(int(((i, j) in dark) ^ (mask(i, j) == 0)))
    assert bits[:4] == "0100"  # Bytes.
    return bytes(int(bits[12 + 8 * at :][:8], 2) for at in range(int(bits[4:12], 2))).decode()


def test_the_code_reads_back_as_the_address():
    side, dark = modules(outcome("http://a.b/#s_-=")["image"])
    assert side == 21
    assert text_of_smallest_code(dark) == "http://a.b/#s_-="


def test_the_longest_link_has_five_pixels_a_module_on_a_projector():
    side, _ = modules(outcome(SITE.ljust(MOST_CHARACTERS, "x"))["image"])
    assert 5 * (side + 2 * MARGIN) <= 720


def test_a_longer_link_is_told_its_length_and_the_limit():
    refused = outcome(SITE.ljust(MOST_CHARACTERS + 1, "x"))
    assert "image" not in refused
    assert "1,271 characters" in refused["sentence"]
    assert "1,270" in refused["sentence"]
