"""A LaTeX document of one page, the size of its `tikzpicture`."""

from singleworld.core import latex
from singleworld.formats.drawing.figures import COLOURS, RARE_COLOURS, Mark, Outline, Pen, Polygon, Stroke, Text
from singleworld.formats.drawing.geometry import Box, pieces
from singleworld.formats.drawing.layout import draw
from singleworld.formats.drawing.typesetting import SIZE, Line, Run, printable, width
from singleworld.formats.picture import Picture

_LARGEST = 8000  # TeX has no length past 16,383 points
_TYPE_SCALE = 1.4  # 10-point Latin Modern, grown to the width that the layout allows for
_PREAMBLE = r"""\documentclass{article}
\usepackage[paperwidth=%.1fbp,paperheight=%.1fbp,margin=0pt]{geometry}
\usepackage{iftex,tikz}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}"""
_FIT = r"\def\fit#1#2{\sbox0{#2}\ifdim\wd0>#1\resizebox{#1}{!}{#2}\else#2\fi}"


def write(picture: Picture) -> str:
    frame, edges, nodes, _, backdrop, _, print_scale = draw(picture)
    page = _Page(frame, print_scale)
    body = [f"  {page.mark(mark)};" for mark in backdrop]
    for name, marks in [*((f"{edge[0]} to {edge[1]}", marks) for edge, marks in edges.items()), *nodes.items()]:
        body += [f"  % {_comment(name)}", *(f"  {page.mark(mark)};" for mark in marks)]
    colours = COLOURS | {name: it for name, it in RARE_COLOURS.items() if any(f"sw{name}" in line for line in body)}
    size = frame.width * page.scale, frame.height * page.scale
    return "\n".join(
        [
            f"% {_comment(picture.title)}",
            "% To use it in a paper, load tikz and copy the tikzpicture.",
            _PREAMBLE % (size[0] + 1, size[1] + 1),
            *_stand_ins("".join(line for line in body if not line.startswith("  %"))),
            r"\else",
            r"  \tracinglostchars=3 % stop if the font lacks a character; choose another with fontspec",
            r"\fi",
            r"\pagestyle{empty}",
            r"\begin{document}",
            r"\noindent\begin{tikzpicture}[x=1bp, y=-1bp, inner sep=0pt, anchor=base]",
            r"  \tikzset{font=\fontsize{10}{12}\normalfont}",
            *(rf"  \definecolor{{sw{name}}}{{HTML}}{{{code}}}" for name, code in colours.items()),
            f"  {_FIT}",
            rf"  \useasboundingbox (0,0) rectangle ({size[0]:.1f},{size[1]:.1f});",
            *body,
            r"\end{tikzpicture}",
            r"\end{document}",
            "",
        ]
    )


class _Page:
    def __init__(self, frame: Box, scale: float) -> None:
        self.corner, _ = frame.corners()
        self.scale = min(scale, _LARGEST / max(frame.width, frame.height))
        self.type_scale = _TYPE_SCALE if scale == 1 else SIZE / 10  # small type gets all of its size

    def mark(self, mark: Mark) -> str:
        match mark:
            case Outline(box, pen):
                return rf"\path[{self._pen(pen)}] {self._outline(box)}"
            case Stroke(curve, pen):
                bends = (" .. controls {} and {} .. {}".format(*map(self._at, piece[1:])) for piece in pieces(curve))
                return rf"\path[{self._pen(pen)}] {self._at(curve[0])}" + "\n   ".join(bends)
            case Polygon(corners, colour):
                return rf"\fill[sw{colour}] {' -- '.join(map(self._at, corners))} -- cycle"
            case Text(line, baseline, colour, scale, centred):
                looks = f"text=sw{colour}, scale={self.type_scale * scale * self.scale:.3f}" + ", anchor=base west" * (
                    not centred
                )
                room = (width(line) + 8) / _TYPE_SCALE
                return rf"\node[{looks}] at {self._at(baseline)} {{\fit{{{room:.0f}bp}}{{{_line(line)}}}}}"

    def _outline(self, box: Box) -> str:
        start, end = box.corners()
        corners = [
            (start + box.width - box.right, box.right, -90),
            (end - box.right * 1j, box.right, 0),
            (end - box.width + box.left, box.left, 90),
            (start + box.left * 1j, box.left, 180),
        ]
        turns = (
            self._at(point) + (f" arc ({angle}:{angle + 90}:{radius * self.scale:.2f})" if radius else "")
            for point, radius, angle in corners
        )
        return " -- ".join([*turns, "cycle"])

    def _pen(self, pen: Pen) -> str:
        options = [f"draw=sw{pen.colour}", f"line width={pen.width * self.scale:.2f}bp"] if pen.colour else []
        if pen.dashes:
            options.append("dash pattern=on {:.2f}bp off {:.2f}bp".format(*(part * self.scale for part in pen.dashes)))
        if pen.fill:
            options.append(f"fill=sw{pen.fill}")
        return ", ".join(options)

    def _at(self, point: complex) -> str:
        point = (point - self.corner) * self.scale
        return f"({point.real:.1f},{point.imag:.1f})"


def _line(line: Line) -> str:
    return "".join(map(_run, line)).replace("$$_", "_")  # an index joins its letter


def _run(run: Run) -> str:
    if run.barred:
        return rf"$\bar{{{run.text}}}$" if run.italic else rf"$\overline{{\mbox{{{latex.text(run.text)}}}}}$"
    return f"${run.text}$" if run.italic else f"$_{{{run.text}}}$" if run.lowered else latex.text(run.text)


def _comment(words: str) -> str:
    """TeX reads `^^M` as the end of a line, so a comment is escaped as well."""
    return latex.text(printable(words[:200]))


def _stand_ins(body: str) -> list[str]:
    """pdfLaTeX stops at a character that it has no glyph for, so such a one is printed as its code."""
    return [
        rf"  \ifcsname u8:\detokenize{{{sign}}}\endcsname\else"
        rf"\DeclareUnicodeCharacter{{{ord(sign):04X}}}{{[U+{ord(sign):04X}]}}\fi"
        for sign in sorted(set(body))
        if not sign.isascii()
    ]
