"""Frame counts as people read them."""

from fractions import Fraction

#: The rates that have a standard timecode, which EDL and Final Cut XML need.
SMPTE_RATES = (
    *(Fraction(whole) for whole in (24, 25, 30, 48, 50, 60)),
    *(Fraction(whole * 1000, 1001) for whole in (24, 30, 48, 60)),
)


def is_drop_frame(rate: Fraction) -> bool:
    return rate in (Fraction(30000, 1001), Fraction(60000, 1001))


def timecode(frames: int, rate: Fraction) -> str:
    """HH:MM:SS:FF, or HH:MM:SS;FF where it is drop-frame. OpenTimelineIO's own refuses a rate such as 12."""
    base = round(rate)
    if drop := is_drop_frame(rate):
        # The first few numbers of each minute are skipped, except in every tenth minute.
        skipped = base // 15
        tens, rest = divmod(frames, 600 * base - 9 * skipped)
        frames += skipped * (9 * tens + max(0, rest - skipped) // (60 * base - skipped))
    seconds, frame = divmod(frames, base)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{';' if drop else ':'}{frame:02}"


def clock(seconds: Fraction) -> str:
    """Such as 4:05 or 1:52:30."""
    minutes, second = divmod(round(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def rate_name(rate: Fraction) -> str:
    return f"{round(float(rate), 3):g}"
