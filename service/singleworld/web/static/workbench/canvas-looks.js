// How nodes and edges look: as in the printed drawings. The colours are those of canvas.css, which the legend shares.

const SIZE = 14;
const FACE = "Helvetica, Arial, Liberation Sans, sans-serif";
const LINE = 96; // pixels, past which a label wraps
const MOST_LINES = 5;
const BADGES = { treatments: "►", randomized: "⚄", censoring: "○", competing: "†", missing: "◐", indicator: "✓" };
const pen = Object.assign(document.createElement("canvas").getContext("2d"), { font: `${SIZE}px ${FACE}` });
const width = text => pen.measureText(text).width;

/** Names often have no spaces, so a line may also end at an underscore, a bracket or a capital. */
function wrapped(text) {
  const words = text.slice(0, 300).replace(/\s+/g, " ").split(/(?<=[ _/-])|(?=\()|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/u);
  const room = Math.max(LINE, Math.sqrt(width(text.slice(0, 300)) * 55));
  const lines = [""];
  for (const word of words.flatMap(it => it.match(/.{1,22}/gu) ?? [])) {
    if (lines.at(-1).length > 2 && width((lines.at(-1) + word).trim()) > room) lines.push("");
    lines[lines.length - 1] += word;
  }
  return (lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines).map(line => line.trim());
}

/** The label of a scene's node, with the size and classes of its shape. */
export function figure(node) {
  const roles = node.half === "fixed" ? [] : node.roles.filter(role => !(node.half && role === "treatments"));
  const lines = wrapped(node.text);
  lines[0] = [...roles.flatMap(role => BADGES[role] ?? []), lines[0]].join(" ");
  if (node.cut) lines[lines.length - 1] += " ⋯";
  if (node.tag) lines.push(`[${node.tag}]`);
  const small = roles.includes("differs");
  return {
    label: lines.join("\n"),
    w: Math.ceil(Math.max(...lines.map(width), small ? 10 : 16)) + (small ? 10 : 18),
    h: lines.length * 16 + (small ? 6 : 14),
    classes: [...roles, node.half ?? "whole"],
  };
}

/** A half of a split node is cut square where it meets the other. */
function halfShape(node) {
  const side = node.hasClass("fixed") ? 1 : -1;
  const [across, down] = [28 / node.data("w"), 28 / node.data("h")];
  const turn = [0, 1, 2, 3, 4, 5].map(step => [1 - across * (1 - Math.sin(step * Math.PI / 10)), 1 - down * (1 - Math.cos(step * Math.PI / 10))]);
  return [[-1, 1], ...turn, ...turn.toReversed().map(([x, y]) => [x, -y]), [-1, -1]].flatMap(([x, y]) => [x * side, y]);
}

export function stylesheet(element) {
  const colour = name => getComputedStyle(element).getPropertyValue(`--drawn-${name}`).trim();
  const line = name => ({ "line-color": colour(name), "source-arrow-color": colour(name), "target-arrow-color": colour(name) });
  const fill = name => ({ "background-color": colour(name) });
  const dashed = { "line-style": "dashed", "line-dash-pattern": [6, 4] };
  return Object.entries({
    "node, edge": { "font-family": FACE, "font-size": SIZE, color: colour("ink"), "text-wrap": "wrap", "overlay-opacity": 0 },
    node: {
      label: "data(label)", width: "data(w)", height: "data(h)", shape: "round-rectangle", "corner-radius": "15px", "line-height": 1.14,
      "text-valign": "center", "border-width": 1.2, "border-color": colour("ink"), ...fill("paper"),
    },
    ".random, .fixed": { shape: "polygon", "shape-polygon-points": halfShape },
    ".adjust": { shape: "rectangle", ...fill("adjustfill") },
    ".censoring, .competing": fill("eventfill"),
    ".outcomes": { "border-width": 2.6, ...fill("outcomefill") },
    ".treatments": fill("treatmentfill"),
    ".fixed": { color: colour("fixed"), "border-color": colour("fixed"), ...fill("fixedfill") },
    ".latent": { "border-style": "dashed" },
    ".selected": { "outline-width": 1.2, "outline-offset": 4, "outline-color": colour("ink") },
    ".differs": { shape: "rectangle", color: colour("paper"), events: "no", ...fill("ink") },
    "node.causal": { "border-color": colour("causal") },
    "node.path, node.both": { "border-color": colour("path") },
    "node.lit[!outcome]": { "border-width": 1.9 },
    ".doubt": { shape: "diamond", "font-size": 12, color: colour("disputed"), "border-color": colour("disputed"), events: "no" },
    ".doubt.hinge": { "font-weight": "bold", color: colour("paper"), ...fill("disputed") },
    edge: {
      width: 1.2, "z-index": 1, "arrow-scale": 1.1, "edge-distances": "node-position", "segment-radii": 14, label: "data(label)", "font-size": 13,
      "source-distance-from-node": 1, "target-distance-from-node": 2, "text-max-width": 130,
      "text-background-color": colour("paper"), "text-background-opacity": 1, ...line("ink"),
    },
    ".directed, .bidirected, .circle-arrow": { "target-arrow-shape": "triangle" },
    ".bidirected": { "source-arrow-shape": "triangle" },
    ".circle-arrow, .circle-circle": { "source-arrow-shape": "circle", "source-arrow-fill": "hollow" },
    ".circle-circle": { "target-arrow-shape": "circle", "target-arrow-fill": "hollow" },
    ".faint": { width: 0.8, "arrow-scale": 0.8, "z-index": 0, ...line("faint") },
    ".hidden-cause": dashed,
    ".planned": { ...dashed, ...line("fixed") },
    ".disputed": { "text-margin-y": -20, "z-index": 2, ...line("disputed") },
    "edge.lit": { width: 2.8, "z-index": 3, ...line("path") },
    "edge.causal, edge.both": { ...line("causal"), width: 1.8, "arrow-scale": 1.4, "line-outline-width": 2.4, "line-outline-color": colour("causal") },
    "edge.causal": { "line-color": colour("paper") },
    "edge.both": { "line-color": colour("path") },
    ".near": { "underlay-color": colour("focus"), "underlay-opacity": 0.12, "underlay-padding": 4 },
    ".current": { "underlay-color": colour("focus"), "underlay-opacity": 0.4, "underlay-padding": 6 },
  }).map(([selector, style]) => ({ selector, style }));
}
