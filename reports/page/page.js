"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

// Strings become text nodes, so nothing from a host is ever parsed as HTML.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// Filters. An item shows if its data attributes match, and a group while it holds an item that shows.

const filter = document.getElementById("filter");
const foldedAtFirst = all("details[data-group]:not([open])");

function matches(node, name) {
  const wanted = filter.elements[name].value;
  const holder = node.closest(`[data-${name}]`);
  return !wanted || !holder || holder.dataset[name].split(" ").some((value) => wanted.split(" ").includes(value));
}

function applyFilter() {
  const names = ["verdict", "host", "profile"];
  const active = names.some((name) => filter.elements[name].value);
  for (const item of all("[data-item]")) {
    const unmatched = !names.every((name) => matches(item, name));
    item.classList.toggle("unmatched", unmatched);
    item.hidden = unmatched && item.tagName !== "TD"; // a cell keeps its place in the row
  }
  for (const cell of all("[data-column]")) cell.hidden = !matches(cell, "host");
  for (const group of all("[data-group]")) group.hidden = active && !group.querySelector("[data-item]:not(.unmatched)");
  for (const link of all("nav a")) link.hidden = document.querySelector(link.hash).hidden;
  for (const section of foldedAtFirst) section.open = active;
  filter.classList.toggle("active", active);
  const nothing = active && !document.querySelector("section[data-group]:not([hidden])");
  document.getElementById("no-match").textContent = nothing ? "Nothing matches these filters." : "";
}

filter.hidden = false;
filter.addEventListener("change", applyFilter);
addEventListener("pageshow", applyFilter); // a browser may restore the filters on reload

// Panels. The address names the open panel or result, so each can be linked to.

const dialog = document.getElementById("panel");
let unpacked;

function unpack() {
  const bytes = Uint8Array.from(atob(dialog.dataset.panels), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function stepItem(step, verdict) {
  const tone = { passed: "PASS", stopped: verdict }[step.status] ?? "NONE";
  const note = step.status === "passed" ? "" : element("small", "", step.status === "stopped" ? "stopped here" : "skipped");
  const text = element("span", "grow", element("b", "", step.keyword), " ", step.text);
  return element("li", `${step.status} ${tone}`, element("span", "verdict"), text, note);
}

function actions(entry, command) {
  const copy = element("button", "", "Copy command");
  copy.addEventListener("click", () => {
    getSelection().selectAllChildren(command);
    navigator.clipboard?.writeText(entry.repeat).then(
      () => (copy.textContent = "Copied"),
      () => (copy.textContent = "Selected"),
    );
  });
  const link = element("a", "", "Link to this result");
  link.href = `#${entry.id}`;
  return element("p", "actions", copy, link);
}

function entryDetails(entry, open) {
  const command = element("dd", "repeat", entry.repeat);
  const facts = (entry.facts ?? []).flatMap(([label, text]) => [element("dt", "", label), element("dd", label, text)]);
  const evidence = (entry.evidence ?? []).map(([name, text]) =>
    element("details", "", element("summary", "", `Evidence: ${name}`), element("pre", "", text)));
  const heading = element("span", "grow", element("b", "", entry.title), element("span", "muted", entry.where));
  const details = element("details", "sheet",
    element("summary", "", element("span", `verdict pill ${entry.verdict}`, entry.verdict), heading),
    element("div", "inside",
      element("ol", "steps", ...(entry.steps ?? []).map((step) => stepItem(step, entry.verdict))),
      element("dl", "facts", ...facts, element("dt", "", "repeat"), command),
      ...evidence, actions(entry, command)));
  details.open = open;
  return details;
}

function showPanel(panel, entries, linked) {
  const chosen = panel.results.includes(linked) ? linked : panel.results[0];
  const results = panel.results.map((index) => entryDetails(entries[index], index === chosen));
  // The specification marks code with backticks.
  const text = panel.text.split("`").map((part, i) => (i % 2 ? element("code", "", part) : part));
  const notRun = panel.notRun ? [element("h3", "", "Not run"), element("ul", "", ...panel.notRun.map((line) => element("li", "", line)))] : [];
  document.getElementById("panel-context").textContent = panel.context;
  document.getElementById("panel-title").textContent = panel.title;
  document.getElementById("panel-body").replaceChildren(element("p", "", ...text), ...results, ...notRun);
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  results[panel.results.indexOf(linked)]?.querySelector("summary").focus();
}

async function followAddress() {
  const id = location.hash.slice(1);
  if (!id || document.getElementById(id)) return dialog.close();
  const { panels, entries } = await (unpacked ??= unpack());
  if (id !== location.hash.slice(1)) return;
  const linked = entries.findIndex((entry) => entry.id === id);
  const missing = { context: "", title: "No such result", text: "This report has no result for that link. It may come from another run.", results: [] };
  showPanel(panels.find((panel) => panel.id === id || panel.results.includes(linked)) ?? missing, entries, linked);
}

dialog.addEventListener("click", (event) => {
  if (event.target === dialog && event.offsetX < 0) dialog.close(); // on the backdrop
});
dialog.addEventListener("close", () => {
  if (!dialog.open && !document.getElementById(location.hash.slice(1))) history.replaceState(null, "", location.href.split("#")[0]);
});
addEventListener("hashchange", followAddress);
followAddress();
