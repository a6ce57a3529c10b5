"""Draws the learning curve from the teaching benchmark's metrics."""

from collections.abc import Mapping

from accuracy_teaching import CURVE_STEPS

SERIES = (
    ("read", "#1f6fb2", "all pronouns"),
    ("held_back", "#b3541e", "never corrected"),
    ("unseen", "#6b6b6b", "other documents"),
)


def draw_learning_curve(metrics: Mapping[str, float]) -> str:
    def compute_x(corrections: int) -> int:
        return 60 + 4 * corrections

    def compute_y(percent: float) -> float:
        return round(250 - 3 * percent, 1)

    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 590 320" font-family="sans-serif" font-size="13">',
        '<rect width="590" height="320" fill="white"/>',
        '<text x="60" y="22">Errors removed, in percent</text>',
        '<text x="260" y="308" text-anchor="middle">Corrections</text>',
    ]
    for percent in range(0, 71, 10):
        parts.append(f'<path d="M60 {compute_y(percent)}H460" stroke="#ddd"/>')
        parts.append(f'<text x="52" y="{compute_y(percent) + 4}" text-anchor="end">{percent}</text>')
    parts += [f'<text x="{compute_x(step)}" y="286" text-anchor="middle">{step}</text>' for step in CURVE_STEPS]
    for name, colour, label in SERIES:
        heights = [compute_y(metrics[f"curve_{step}_{name}"]) for step in CURVE_STEPS]
        points = " ".join(f"{compute_x(step)},{height}" for step, height in zip(CURVE_STEPS, heights))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2.5"/>')
        parts.append(f'<text x="468" y="{heights[-1] + 4}" fill="{colour}">{label}</text>')
    return "\n".join([*parts, "</svg>\n"])
