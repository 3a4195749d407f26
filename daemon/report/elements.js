// The small parts that the other scripts share. Text reaches the page only as text nodes.
"use strict";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

// What a cell can show: a state of `backportd list`, or one of the page's own. A mark and a word
// tell each, so that colour is never needed.
const STATES = {
  missing: ["✕", "Wanted, and nothing carries it."],
  reverted: ["↺", "It arrived, and was then reverted on this branch alone."],
  likely: ["?", "Something looks like it, but too weakly to be sure."],
  pending: ["…", "An open pull request would carry it."],
  partial: ["◐", "A backport has landed, and it carries only a part."],
  done: ["✓", "A merged backport or a pushed commit carries it."],
  inherited: ["↳", "Its own commit is in the branch's history."],
  waived: ["–", "A rule or a person said that it is not needed, or not yet."],
  withdrawn: ["←", "It is no longer wanted."],
  candidate: ["○", "A rule offers it, and nobody asked for it."],
  requested: ["»", "It is asked for, and is not merged yet."],
  suggested: ["+", "Nobody asked for it, and the project backports changes like it."],
  unlinked: ["•", "It landed on this branch, and has no known source."],
};

const byId = (id) => document.getElementById(id);
const present = (parts) => parts.flat(Infinity).filter(Boolean);

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of present(children)) node.append(child);
  return node;
}

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

// A child may be a node, a string or an array of them; a falsy one is left out.
const element = (tag, attributes, ...children) =>
  dress(document.createElement(tag), attributes, children);

const joined = (parts, separator = " · ") =>
  present(parts).flatMap((part, index) => (index ? [separator, part] : [part]));

function link(url, text) {
  return /^https?:\/\//i.test(url) ? element("a", { href: url }, text) : element("span", {}, text);
}

const commitLink = (repo, sha) => link(`${repo.url}/commit/${sha}`, sha.slice(0, 7));

// A PR's number, or the start of the hash of a commit that has no PR.
const nameOf = ({ pr, sha }) => (pr ? `#${pr}` : sha.slice(0, 7));

function changeLink(repo, { pr, sha }) {
  if (pr) return link(`${repo.url}/pull/${pr}`, `#${pr}`);
  return sha && commitLink(repo, sha);
}

// To this page, with these filters.
const address = (repo, filters = {}) => `#${new URLSearchParams({ repo: repo.name, ...filters })}`;

const mark = (symbol) => element("span", { class: "mark", "aria-hidden": "true" }, symbol);

const badge = ({ state, blocking }) =>
  element("span", { class: `badge ${state}${blocking ? " blocking" : ""}` }, mark(STATES[state][0]), state);

const securityMark = ({ security }) =>
  security && [element("strong", { class: "security" }, `Security fix: ${security}`), " "];

const shellWord = (word) =>
  (/^[\w./+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

// Lines to paste into a shell. navigator.clipboard would not do: a page served by plain HTTP lacks it.
function copyable(text) {
  const code = element("code", {}, text);
  const button = element("button", { type: "button", "aria-live": "polite" }, "Copy");

  button.addEventListener("click", () => {
    getSelection().selectAllChildren(code);
    fill(button, document.execCommand("copy") ? "Copied" : "Selected");
  });
  button.addEventListener("blur", () => fill(button, "Copy"));
  return element("span", { class: "command" }, code, button);
}

// A half goes to the even number, as in printf, so that a score reads as in `backportd suggest`.
const percent = (share) => `${Math.round(100 * share) - ((100 * share) % 2 === 0.5)}%`;
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const date = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 10);

function duration(seconds) {
  if (seconds >= 2 * DAY) return count(Math.floor(seconds / DAY), "day");
  if (seconds >= 2 * HOUR) return count(Math.floor(seconds / HOUR), "hour");
  return seconds >= MINUTE ? count(Math.floor(seconds / MINUTE), "minute") : "under a minute";
}

function groupBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(row);
  }
  return groups;
}

// What depends on the time of viewing is renewed in place, and only when its words change, so that
// the focus, a selection and an open row all stay.
const renderers = new WeakMap();

function timely(node, render) {
  renderers.set(node, render);
  node.classList.add("timely");
  return fill(node, render());
}

function renewTimely() {
  for (const node of document.querySelectorAll(".timely")) {
    const fresh = element("div", {}, renderers.get(node)());
    if (fresh.textContent !== node.textContent) node.replaceChildren(...fresh.childNodes);
  }
}
