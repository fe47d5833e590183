"""One measured ratio."""

from typing import NamedTuple

HEADER = "| What | Time | Yardstick | Ratio | At most |\n|---|---|---|---|---|"


class Figure(NamedTuple):
    what: str
    seconds: float
    yardstick_seconds: float
    limit: float | None = None

    def __str__(self) -> str:
        times = " | ".join(_readable(time) for time in (self.seconds, self.yardstick_seconds))
        ratio = self.seconds / self.yardstick_seconds
        return f"| {self.what} | {times} | {ratio:.2f} | {self.limit or ''} |"


def _readable(seconds: float) -> str:
    return (
        f"{seconds * 1e6:.3g} µs" if seconds < 0.0009 else f"{float(f'{seconds * 1e3:.3g}'):g} ms"
    )
