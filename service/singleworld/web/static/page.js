// Starts a page. A browser cannot send the key when it follows a link, so a refused page is fetched again with it.

import { forgetKey, hasKey, keepKey, request } from "./client.js";

let reloads = 0;

export async function reload() {
  const turn = ++reloads;
  const reply = await request(location.pathname + location.search);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (turn !== reloads) return; // a slow reply never overwrites a newer one
  document.title = page.title;
  document.body.replaceWith(page.body);
  if (reply.status === 401 && hasKey()) {
    forgetKey();
    document.getElementById("key-refused").hidden = false;
  }
  await start();
}

async function askForKey(form) {
  if (hasKey()) {
    form.hidden = true;
    await reload();
    return document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }
  const input = document.getElementById("key");
  (document.getElementById("sign-in") ?? input).focus();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keepKey(encodeURI(input.value.trim()));
    reload();
  });
}

async function start() {
  const form = document.getElementById("key-form");
  if (form) return askForKey(form);
  if (document.getElementById("sign-out")) forgetKey(); // or the page would name one author, and write as another
  document.getElementById("forget-key")?.addEventListener("click", () => {
    forgetKey();
    location.reload();
  });
  const script = document.body.dataset.script;
  if (script) await (await import(`./${script}.js`)).start();
  document.body.dataset.ready = "true";
}

start();
