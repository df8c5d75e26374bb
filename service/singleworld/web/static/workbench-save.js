// Saving through the API: a new model, or a new version of the one that is open.

import { address, sendOnce } from "./client.js";

const WORDING = {
  admissibility: "The adjustment set is admissible",
  sequential: "The treatments are sequentially ignorable",
  "target-trial": "The target trial can be emulated",
  identification: "The effect is identified",
};
const element = (id) => document.getElementById(id);

// Returns the action that opens the dialog. `model` is the stored version that is being edited, if any.
export function startSaving(model, current, say) {
  const dialog = element("save");
  const form = dialog.querySelector("form");
  const field = form.elements;
  let view;
  let broken = [];
  let sending = false;

  const base = () => (model?.name === field.model.value ? model : null);

  function showModel() {
    const link = element("editing").querySelector("a");
    link.href = address(`/models/${encodeURIComponent(model.name)}`);
    link.textContent = `${model.name}, version ${model.version}`;
    element("editing").hidden = false;
    element("tagline").hidden = true;
  }

  function showRefusal(error) {
    broken = error?.problem?.broken ?? [];
    const reasons = broken.map(({ name, message }) => `This breaks the claim “${name}”. ${message}`);
    element("refusal").textContent = (reasons.join("\n") || error?.message)?.replaceAll("`", "");
    element("refusal").hidden = !error;
    element("acceptance").hidden = !broken.length;
    field.accept.checked = false;
    field.save.textContent = base() ? "Save a new version" : "Save a new model";
  }

  async function save() {
    const parent = base();
    const asked = view.claims.find(({ key }) => key === field.question.value);
    const claim = asked && { name: field.claim.value, question: asked.question, query: asked.query };
    const kept = (parent?.claims ?? []).filter(({ name }) => name !== claim?.name);
    const body = {
      graph: view.graph,
      message: field.message.value,
      author: field.author?.value || undefined,
      claims: claim ? [...kept, claim] : kept,
      ...(parent
        ? { parent: parent.version, accept_broken: field.accept.checked ? broken.map(({ name }) => name) : [] }
        : { name: field.model.value }),
    };
    const reply = await sendOnce(parent ? `/v1/models/${encodeURIComponent(parent.name)}/versions` : "/v1/models", { body });
    const { name, version, claims } = await reply.json();
    model = { name, version, claims, claim: field.claim.value };
    history.replaceState(null, "", address(`/?${new URLSearchParams({ model: name, version })}`));
    showModel();
    say(reply.status === 201 ? `Saved as version ${version}.` : `Nothing differs from version ${version}.`);
    field.message.value = "";
    dialog.close();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await save().catch(showRefusal);
    sending = false;
  });
  // An acceptance is for the refusal that was shown, so it lapses when the request changes.
  for (const control of [field.model, field.question, field.claim]) control.addEventListener("input", () => showRefusal());
  field.cancel.addEventListener("click", () => dialog.close());
  if (model) showModel();

  return async () => {
    view = await current();
    const options = view.claims.map(({ key, question, holds }) => {
      const wording = `${WORDING[question]}${key === "searched" ? ", with other covariates" : ""}`;
      return new Option(`${wording} (${holds ? "holds" : "does not hold"})`, key);
    });
    field.question.replaceChildren(...options, new Option("No new claim", ""));
    if (model) {
      field.model.value = model.name;
      field.claim.value = model.claim;
      const earlier = model.claims.find(({ name }) => name === model.claim);
      if (earlier) field.question.value = options.find(({ value }) => value === earlier.question)?.value ?? "";
    }
    showRefusal();
    dialog.showModal();
  };
}
