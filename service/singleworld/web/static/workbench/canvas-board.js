// A scene on Cytoscape.js, which pans, zooms, drags and finds what is under the pointer.
import cytoscape from "../vendor/cytoscape.js";
import { Frame, arrange, settle, touches } from "./canvas-arrange.js";
import { figure, stylesheet } from "./canvas-looks.js";
import { route, signPlace } from "./canvas-routes.js";

const CUT = 4; // between the halves of a split node
const MARGIN = 22;
const LEGIBLE = 0.8; // the zoom at which labels have 11 pixels
const same = (one, other) => String(one) === String(other);

export class Board {
  scene = { show: "dag", nodes: [], edges: [], notes: [], kinds: ["directed", "bidirected"], names: [] };
  #views = {}; // the graph and the SWIG each keep their own frame, places and zoom
  #parts = new Map(); // a box for each node or half
  #links = [];
  #filled = new Map(); // what each element was last given, since restyling is slow

  constructor(stage) {
    this.cy = cytoscape({
      container: stage, style: stylesheet(stage), layout: { name: "preset" },
      minZoom: 0.1, maxZoom: 3, autounselectify: true, boxSelectionEnabled: false,
    });
    this.cy.on("drag", "node", ({ target }) => {
      const { whole, offset } = this.#parts.get(target.id());
      this.moveTo(whole.key, { x: target.position("x") - offset, y: target.position("y") });
    });
    this.cy.on("dragpan scrollzoom pinchzoom", () => { this.view.steered = true; });
    new ResizeObserver(() => {
      this.cy.resize();
      const { steered, handled, wholes } = this.view;
      if (!steered && !(handled && [...wholes.values()].every(it => this.#inView(it)))) this.fit();
    }).observe(stage);
  }

  get view() {
    return this.#views[this.scene.show] ??= { frame: new Frame(), wholes: new Map() };
  }

  /** What has not changed stays where it is. A scene that is mostly new is fitted to the canvas. */
  show(scene) {
    const switched = scene.show !== this.scene.show;
    this.view.viewport = { zoom: this.cy.zoom(), pan: { ...this.cy.pan() } };
    this.scene = scene;
    const drawn = { parts: this.#parts, links: this.#links };
    const { view } = this, before = view.wholes, wholes = this.#measure();
    const fresh = wholes.filter(whole => {
      const old = before.get(whole.key);
      const at = view.frame.pixels(whole.pos);
      const stays = old && (same(old.pos, whole.pos) || Math.hypot(at.x - old.x, at.y - old.y) < 3);
      Object.assign(whole, stays ? { x: old.x, y: old.y } : at);
      return !stays;
    });
    const grown = wholes.filter(({ key, w, h }) => w > before.get(key)?.w || h > before.get(key)?.h);
    view.wholes = new Map(wholes.map(whole => [whole.key, whole]));
    const isNew = fresh.length > Math.max(wholes.length / 2, view.handled ? 1 : 0);
    if (isNew) view.handled = view.steered = false;
    else {
      for (const whole of [...fresh, ...grown]) {
        const others = wholes.filter(it => it !== whole);
        if (others.some(it => touches(whole, it, 12))) settle(whole, others);
      }
    }
    this.#fill();
    if (switched && view.viewport) this.cy.viewport(view.viewport);
    if (isNew || (switched && !view.steered)) return this.fit();
    this.#draw(switched ? undefined : this.#keepRoutes(drawn));
    if ([...fresh, ...grown].some(whole => !this.#inView(whole)) && !view.steered) this.#zoomToAll();
  }

  /** Routing is most of the cost of an edit, so links keep their routes. Gives the parts that are not as they were. */
  #keepRoutes({ parts, links }) {
    const now = new Map(this.#links.map(link => [link.id, link]));
    if ([...parts.keys()].some(id => !this.#parts.has(id)) || links.some(({ id }) => !now.has(id))) return; // there is new room
    for (const { id, route, style } of links) Object.assign(now.get(id), { route, style });
    return [...this.#parts.values()].filter(({ id, whole, offset, w, h }) => {
      const old = parts.get(id);
      return !old || !same([old.x, old.y, old.w, old.h], [whole.x + offset, whole.y, w, h]);
    });
  }

  #measure() {
    const wholes = new Map();
    this.#parts = new Map();
    for (const node of this.scene.nodes) {
      const key = node.name ?? node.id;
      if (!wholes.has(key)) wholes.set(key, { key, pos: node.pos, parts: [] });
      const part = { ...figure(node), id: `node ${node.id}`, key, node, whole: wholes.get(key) };
      part.whole.parts[node.half === "fixed" ? "push" : "unshift"](part);
      this.#parts.set(part.id, part);
    }
    for (const whole of wholes.values()) {
      whole.w = whole.parts.reduce((sum, part) => sum + part.w + CUT, -CUT);
      whole.h = Math.max(...whole.parts.map(part => part.h));
      whole.parts.forEach((part, at) => Object.assign(part, { h: whole.h, offset: (whole.w - part.w) / (at ? 2 : -2) }));
    }
    return [...wholes.values()];
  }

  /** Elements that stay are kept, so that a drag outlasts a late reply. */
  #fill() {
    this.#links = this.scene.edges.map(edge => ({
      id: `edge ${JSON.stringify([edge.source, edge.target, edge.kind])}`,
      edge,
      source: this.#parts.get(`node ${edge.source}`),
      target: this.#parts.get(`node ${edge.target}`),
      curved: edge.kind === "bidirected" && !this.scene.in_class,
    }));
    const elements = [
      ...[...this.#parts.values()].map(({ id, label, w, h, node, classes }) =>
        ({ data: { id, label, w, h, node, outcome: classes.includes("outcomes") }, classes })),
      ...this.#links.map(({ id, edge, source, target, curved }) => ({
        data: { id, source: source.id, target: target.id, label: edge.label ?? "", edge, curved },
        classes: [edge.kind, curved && "hidden-cause", edge.disputed && "disputed", edge.planned && "planned", edge.faint && "faint"].filter(Boolean),
      })),
      ...this.#links.filter(link => link.edge.disputed).map(({ id, edge: { hinge } }) =>
        ({ data: { id: `doubt ${id}`, label: "?", hinge, w: hinge ? 26 : 20, h: hinge ? 26 : 20 }, classes: hinge ? ["doubt", "hinge"] : ["doubt"] })),
    ];
    const filled = new Map(elements.map(it => [it.data.id, JSON.stringify(it)]));
    const changed = elements.filter(({ data: { id } }) => filled.get(id) !== this.#filled.get(id));
    this.#filled = filled;
    this.cy.batch(() => {
      this.cy.elements().filter(it => !filled.has(it.id())).remove();
      this.cy.add(changed.filter(it => this.cy.$id(it.data.id).data(it.data).classes(it.classes).empty()));
      this.light();
    });
  }

  #draw(moved) {
    const parts = [...this.#parts.values()];
    for (const part of parts) Object.assign(part, { x: part.whole.x + part.offset, y: part.whole.y });
    route(this.#links, parts, moved);
    this.cy.batch(() => {
      for (const { id, x, y } of moved ?? parts) this.cy.$id(id).position({ x, y });
      for (const { id, style } of this.#links) {
        const edge = this.cy.$id(id);
        if (edge.scratch("route") !== JSON.stringify(style)) edge.style(style).scratch("route", JSON.stringify(style));
      }
      for (const link of this.#links.filter(it => it.edge.disputed)) this.cy.$id(`doubt ${link.id}`).position(signPlace(link, this.#links));
    });
  }

  /** Lights a path, {nodes, edges}, or without one those of the answer. */
  light(path) {
    const steps = path?.edges.map((step, at) => [path.nodes[at], step, path.nodes[at + 1]]);
    const is = (part, name) => part.key === name || part.node.id === name || name.startsWith(`${part.key}(`);
    const takes = ({ source, target, edge }) => ([one, step, other]) => {
      const [forward, backward] = [is(source, one) && is(target, other), is(source, other) && is(target, one)];
      if (this.scene.in_class) return forward || backward; // a class has one edge between two variables
      return edge.kind === "bidirected" ? step === "<->" && (forward || backward) : (step === "->" && forward) || (step === "<-" && backward);
    };
    const links = this.#links.filter(it => (steps ? steps.some(takes(it)) : it.edge.lit));
    // A path that is shown alone shares no edge, so it has one look throughout.
    const isCausal = path?.edges.every(step => step === "->") && links.every(it => ["causal", "both"].includes(it.edge.lit));
    this.cy.elements().removeClass("lit path causal both");
    for (const { id, edge } of links) {
      const classes = ["lit", path ? (isCausal ? "causal" : "path") : edge.lit];
      this.cy.$id(id).addClass(classes).connectedNodes().addClass(classes);
    }
  }

  /** Brings all into view. What the user has placed by hand is stretched only if it could not be read otherwise. */
  fit() {
    const { cy, view } = this;
    view.steered = false;
    if (Math.min(cy.width(), cy.height()) < 4 * MARGIN) return;
    if (view.handled && view.wholes.size) {
      this.#draw();
      if (this.#zoomToAll() >= LEGIBLE) return;
    }
    if (!view.wholes.size) return void cy.viewport({ zoom: 1, pan: { x: cy.width() / 2, y: cy.height() / 2 } });
    view.frame = arrange([...view.wholes.values()], { w: cy.width() - 2 * MARGIN, h: cy.height() - 2 * MARGIN });
    this.#draw();
    this.#zoomToAll();
  }

  #zoomToAll() {
    this.cy.fit(undefined, 10);
    if (this.cy.zoom() > 1.1) this.cy.zoom(1.1).center();
    return this.cy.zoom();
  }

  #inView({ x, y, w, h }) {
    const { x1, x2, y1, y2 } = this.cy.extent();
    return x - w / 2 >= x1 && x + w / 2 <= x2 && y - h / 2 >= y1 && y + h / 2 <= y2;
  }

  reveal(element) {
    const { x1, y1, w, h } = element.boundingBox({ includeUnderlays: false, includeOverlays: false });
    if (!this.#inView({ x: x1 + w / 2, y: y1 + h / 2, w: w - 8, h: h - 8 })) this.cy.center(element);
  }

  zoomBy(factor) {
    this.view.steered = true;
    this.cy.zoom({ level: this.cy.zoom() * factor, renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 } });
  }

  panBy(step) {
    this.view.steered = true;
    this.cy.panBy(step);
  }

  moveTo(name, { x, y }) {
    this.view.handled = true;
    this.#draw(Object.assign(this.view.wholes.get(name), { x, y }).parts);
  }

  putBack(name) {
    const whole = this.view.wholes.get(name);
    if (whole) this.moveTo(name, this.view.frame.pixels(whole.pos));
  }

  /** The free place nearest to `point`, for a variable that is about to be added. */
  freePlace(point) {
    const box = { ...point, w: 90, h: 30 };
    settle(box, [...this.view.wholes.values()]);
    return { x: box.x, y: box.y };
  }

  /** Where these variables are on show, in the text's units. */
  positions(names) {
    return Object.fromEntries(names.map(name => [name, this.view.frame.units(this.view.wholes.get(name))]));
  }

  /** One node for each variable. */
  variables() {
    return this.cy.nodes().filter(it => it.data("node")?.name && it.data("node").half !== "fixed");
  }

  variable(name) {
    return this.variables().filter(it => it.data("node").name === name)[0];
  }
}
