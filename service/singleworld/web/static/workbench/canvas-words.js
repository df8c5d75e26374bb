// What is said of variables and edges, on screen and to a screen reader.

/** The name of each kind of edge: in a DAG, and in a class of graphs. */
export const KINDS = {
  directed: ["Arrow", "Arrow"],
  bidirected: ["Hidden common cause", "Neither causes the other"],
  undirected: ["Direction unknown", "Direction unknown"],
  "circle-arrow": ["Circle to arrow", "Circle to arrow"],
  "circle-circle": ["Two circles", "Two circles"],
};

export const ROLES = {
  treatments: "treatment", outcomes: "outcome", adjust: "adjusted for", selected: "selected on", latent: "unmeasured",
  censoring: "censoring", competing: "competing event", missing: "partly recorded",
};

const PATHS = { causal: "on a causal path that meets an adjusted variable", path: "on the path behind the verdict" };

export function edgeName({ source, target, kind }, inClass = false) {
  if (kind === "directed") return `arrow from ${source} to ${target}`;
  if (kind === "bidirected" && !inClass) return `hidden common cause of ${source} and ${target}`;
  return `edge between ${source} and ${target} (${KINDS[kind][1].toLowerCase()})`;
}

export function describe(element) {
  const lit = Object.keys(PATHS).filter(look => element.hasClass(look) || element.hasClass("both")).map(look => PATHS[look]).join(", ");
  if (element.isEdge()) {
    const edge = element.data("edge");
    const name = edgeName(edge.written, !element.hasClass("hidden-cause"));
    return [name, edge.disputed && "disputed", edge.hinge && "the verdict hinges on it", lit].filter(Boolean).join(", ");
  }
  const { name, text, roles, cut } = element.data("node");
  const arrows = element.cy().edges(".directed").map(it => it.data("edge").written).filter(Boolean);
  const list = (words, here, there) => {
    const names = arrows.filter(it => it[here] === name).map(it => it[there]);
    return names.length ? ` ${words} ${names.join(", ")}.` : "";
  };
  const said = [name, text !== name && text, ...roles.map(role => ROLES[role]), lit, cut && "has edges that are not shown"].filter(Boolean).join(", ");
  return `${said}.${list("Caused by", "target", "source")}${list("Causes", "source", "target")}`;
}
