// The workbench. It keeps what the user chose, sends that after each edit, and shows the fragments that come back.

import { ROOT, download, send } from "./client.js";
import { startSaving } from "./workbench-save.js";

const TYPING_PAUSE = 200;
const element = (id) => document.getElementById(id);
const say = (text) => (element("status").textContent = text);
const shown = new Map();

let state; // `chosen` holds the roles that were clicked; other variables keep the text's marks
let roles = new Map();
let rows = new Map(); // a member of a series has its roles under the series' name
const marks = new Map();
let newest; // the reply that is awaited: any other is out of date
let timer;
let edits = 0; // an upload gives way to any edit made while it travels

function open({ graph, chosen = {}, target = "population", population_data = [], claimed = null, effect, strategy }) {
  element("graph").value = graph;
  marks.clear();
  state = { chosen: new Map(Object.entries(chosen)), target, population_data, claimed, effect, strategy };
  return refresh();
}

function outdate() {
  clearTimeout(timer);
  newest = null;
  edits++;
  element("workbench").setAttribute("aria-busy", "true");
}

async function refresh() {
  outdate();
  const chosen = Object.fromEntries(state.chosen);
  const marked = Object.fromEntries([...marks].filter(([name]) => state.chosen.has(name)));
  const body = { ...state, chosen, marked, graph: element("graph").value, origin: origin + ROOT };
  const reply = (newest = send("/workbench", { body }).then((it) => it.json()).catch(failure));
  const view = await reply;
  if (reply === newest) show(view);
}

function failure(error) {
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: error.message });
  return { parts: { fault: notice.outerHTML } };
}

// The view of the text and roles as they are now, for an action that must not use an older one.
async function current() {
  if (!newest) refresh();
  const reply = newest;
  const view = await reply;
  if (reply !== newest) return current();
  if (!view.roles) throw new Error("Mend the graph first.");
  return view;
}

function remember(view) {
  roles = new Map(Object.entries(view.roles));
  rows = new Map(Object.entries(view.rows));
  for (const brush of document.querySelectorAll("[name=brush]")) {
    brush.parentElement.hidden = !view.offered.includes(brush.value);
    if (brush.checked && brush.parentElement.hidden) document.querySelector("[name=brush][value=adjust]").checked = true;
  }
  for (const name of view.lapsed) state.chosen.delete(name);
  for (const [name, marked] of Object.entries(view.marked)) marks.set(name, marked);
}

function show(view) {
  const focused = document.activeElement;
  const unread = !view.roles;
  // An old verdict must not stand beside a graph that cannot be read.
  for (const [id, html] of Object.entries({ verdict: "", details: "", ...view.parts })) {
    if (shown.get(id) !== html || id === "variables") element(id).innerHTML = html; // a click may have left a stray tick
    shown.set(id, html);
  }
  for (const part of document.querySelectorAll(".live")) part.inert = unread;
  for (const svg of document.querySelectorAll(".drawing svg")) svg.style.setProperty("--natural", svg.getAttribute("width"));
  if (!unread) remember(view);
  element("curl").textContent = view.curl ?? "";
  element("graph").setAttribute("aria-invalid", unread);
  element("workbench").setAttribute("aria-busy", "false");
  if (!focused.isConnected) {
    const twin = [...document.querySelectorAll("[data-key]")].find((it) => it.dataset.key === focused.dataset.key);
    (twin ?? element("verdict")).focus({ preventScroll: true });
  }
}

const rolesOf = (name) => state.chosen.get(name) ?? roles.get(name);
const take = (name, role) => state.chosen.set(name, rolesOf(name).filter((it) => it !== role));

function toggle(name, role) {
  if (rolesOf(name).includes(role)) take(name, role);
  else state.chosen.set(name, [role]);
  return refresh();
}

function adjustFor(names) {
  const wanted = names.map((name) => rows.get(name) ?? name);
  for (const name of roles.keys()) {
    if (wanted.includes(name)) state.chosen.set(name, ["adjust"]);
    else if (rolesOf(name).includes("adjust")) take(name, "adjust");
  }
  return refresh();
}

function goToLine(number) {
  const editor = element("graph");
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + lines[number - 1].length);
  editor.scrollTop = (editor.scrollHeight * (number - 1)) / lines.length - editor.clientHeight / 2;
}

async function downloadDrawing({ drawing, format }) {
  const { graph, drawings } = await current();
  const { question, fields } = drawings[drawing];
  const reply = await send(`/v1/${question}`, { body: { graph, ...fields, format } });
  download(await reply.blob(), `${drawing}.${format === "tikz" ? "tex" : format}`);
}

async function copyCall() {
  const { curl } = await current();
  element("call").open = true;
  if (!isSecureContext) return say("Browsers copy only over HTTPS. The call is at the foot of the page.");
  await navigator.clipboard.writeText(curl);
  say("Copied.");
}

async function upload(input) {
  const body = new FormData();
  body.append("graph", input.files[0]);
  input.value = element("example").value = "";
  const turn = ++edits;
  const text = await (await send("/workbench/text", { body })).json();
  if (turn === edits) await open(text);
}

function clicked({ target }) {
  const node = target.closest("g.node");
  if (node) {
    const name = rows.get(node.dataset.variable) ?? node.dataset.variable;
    return roles.has(name) && toggle(name, document.querySelector("[name=brush]:checked").value);
  }
  if (target.dataset.adjust) return adjustFor(JSON.parse(target.dataset.adjust));
  if (target.dataset.line) return goToLine(Number(target.dataset.line));
  if (target.dataset.drawing) return downloadDrawing(target.dataset);
  if (target.id === "copy-curl") return copyCall();
  if (target.id === "upload") return element("file").click();
}

function changed({ target }) {
  if (target.dataset.role) return toggle(target.closest("tr").dataset.variable, target.dataset.role);
  if (target.id === "example") return target.value && open({ graph: target.value });
  if (target.id === "file") return upload(target);
  if (["target", "effect", "strategy"].includes(target.name)) state[target.name] = target.value;
  else if (target.name === "population") {
    state.population_data = [...document.querySelectorAll("[name=population]:checked")].map((it) => it.value);
  } else return;
  return refresh();
}

const reporting = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    say(error.message);
  }
};

export async function start() {
  const bench = element("workbench");
  const editor = element("graph");
  const opening = JSON.parse(bench.dataset.opening);
  bench.addEventListener("click", reporting(clicked));
  bench.addEventListener("change", reporting(changed));
  editor.addEventListener("paste", () => {
    const replacesAll = editor.selectionEnd - editor.selectionStart === editor.value.length;
    if (replacesAll) Object.assign(state, { chosen: new Map(), claimed: null });
  });
  editor.addEventListener("input", () => {
    element("example").value = "";
    say("");
    outdate();
    timer = setTimeout(refresh, TYPING_PAUSE);
  });
  element("open-save").addEventListener("click", reporting(startSaving(opening.model, current, say)));
  if (!opening.model) element("example").selectedIndex = 1;
  await open(opening);
}
