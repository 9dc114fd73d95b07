"""A share link as a QR code that a phone can read from a projector."""

from metrics_core.problems import Message, Refusal

# The code then has at most 117 modules a side (version 25). With its margin of four, each module
# gets five pixels of a projector's 720.
MOST_CHARACTERS = 1270


def qr_code(address: str) -> str:
    """The code as an SVG image in a `data:` address. Raises a Refusal if the link is too long."""
    if len(address) > MOST_CHARACTERS:
        raise Refusal(Message("share.qr.too_long", size=len(address), limit=MOST_CHARACTERS))
    # Imported only now, since the browser fetches it on first use.
    import segno

    # Dark on light in either colour scheme, since many scanners read no other.
    return segno.make_qr(address).svg_data_uri(dark="#000", light="#fff", omitsize=True)
