"""A map as SVG, for the page and for files alike.

The picture holds no script and no style sheet. Its attributes give the light look, and its classes
let the page restyle it.
"""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from nearword.models.maps import Label, Map, Region

# Each sense's hue, and a shade of it that is legible on its tint.
_COLORS = (
    ("#3b82f6", "#1e40af"),
    ("#f97316", "#9a3412"),
    ("#10b981", "#065f46"),
    ("#ec4899", "#9d174d"),
    ("#8b5cf6", "#5b21b6"),
    ("#eab308", "#713f12"),
    ("#06b6d4", "#155e75"),
    ("#ef4444", "#991b1b"),
    ("#84cc16", "#3f6212"),
    ("#d946ef", "#86198f"),
    ("#64748b", "#334155"),
    ("#b7794b", "#6b3f1d"),
)
_FONTS = "Inter, 'Helvetica Neue', 'Segoe UI', Roboto, Arial, sans-serif"
_INK, _PAPER = "#1c1b22", "#ffffff"


def svg(map: Map) -> str:
    root = Element("svg", xmlns="http://www.w3.org/2000/svg")
    view = f"0 0 {map.width:g} {map.height:g}"
    _set(root, viewBox=view, width=map.width, height=map.height)
    _set(root, font_family=_FONTS, text_anchor="middle", text_rendering="geometricPrecision")
    _add(root, "title").text = f"The senses of {map.head.term}"
    _add(root, "rect", class_="paper", width=map.width, height=map.height, fill=_PAPER)
    _label(_add(root, "g", class_="head", fill=_INK), map.head, font_weight=700)
    for region in map.regions:
        _region(root, region, map.senses[region.sense - 1].number)
    return tostring(root, "unicode") + "\n"


def _region(root: Element, region: Region, number: int) -> None:
    hue, shade = _COLORS[(number - 1) % len(_COLORS)]
    group = _add(root, "g", class_="region", data_sense=number, color=hue, fill=shade)
    paint = {"fill": hue, "fill_opacity": 0.12, "stroke": hue, "stroke_opacity": 0.4}
    _add(group, "path", d=_curve(region.outline), **paint)
    _lines(_add(group, "g", class_="caption", opacity=0.8), region.caption)
    for label in region.labels:
        if label.relation is None:
            _label(group, label, font_style="italic")
        else:
            _label(group, label, font_weight=600 if label.relation == "synonym" else 400)
    x, y = min(region.outline, key=lambda point: point[0] + 1.5 * point[1])
    badge = _add(group, "g", class_="badge", transform=f"translate({x:g} {y:g})")
    _add(badge, "circle", r=9, stroke=_PAPER, stroke_width=2)
    _add(badge, "text", y=3.5, font_size=10, font_weight=600, fill=_PAPER).text = str(number)


def _curve(corners: Sequence[tuple[float, float]]) -> str:
    """A smooth closed curve through the middle of each side of a polygon."""
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    arcs = [(f"{x:g} {y:g}", f"{(x + u) / 2:g} {(y + v) / 2:g}") for (x, y), (u, v) in sides]
    return f"M{arcs[-1][1]}{''.join(f'Q{corner} {middle}' for corner, middle in arcs)}Z"


def _label(parent: Element, label: Label, **font: object) -> None:
    group = _add(parent, "g", class_="label", data_term=label.term)
    _set(group, **font)
    if parent.get("class") == "region":
        relation = (label.relation or "not linked").replace("_", " ")
        about = f"{'offensive, ' * label.offensive}{relation}, similarity {label.similarity:.2f}"
        _add(group, "title").text = f"{label.term}: {about}"
    corner = {"x": label.x - label.width / 2, "y": label.y - label.height / 2}
    _add(group, "rect", **corner, width=label.width, height=label.height, rx=6, fill="none")
    _lines(group, label)


def _lines(group: Element, label: Label) -> None:
    _set(group, font_size=label.font_size)
    if label.offensive:
        _set(group, class_=f"{group.get('class')} offensive", text_decoration="line-through")
    for line in label.lines:
        # Held to the width that the layout allowed, a line can't collide in any font.
        fit = {"textLength": line.width, "lengthAdjust": "spacingAndGlyphs"}
        _add(group, "text", x=label.x, y=line.y, **fit).text = line.text


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return _set(SubElement(parent, tag), **attributes)


def _set(element: Element, **attributes: object) -> Element:
    for name, value in attributes.items():
        text = f"{value:g}" if isinstance(value, float) else str(value)
        element.set(name.rstrip("_").replace("_", "-"), text)
    return element
