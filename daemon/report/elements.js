// The small parts that the other scripts share. Text reaches the page only as text nodes.
"use strict";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

// A mark and a word tell each state, so that colour is never needed.
const STATES = {
  missing: ["✕", "Wanted, and nothing carries it."],
  reverted: ["↺", "It arrived, and was then reverted on this branch alone."],
  likely: ["?", "Something looks like it, but too weakly to be sure."],
  pending: ["…", "An open pull request would carry it."],
  done: ["✓", "A merged backport or a pushed commit carries it."],
  inherited: ["↳", "Its own commit is in the branch's history."],
  waived: ["–", "A skip label or a person said that it is not needed."],
  withdrawn: ["←", "It is no longer wanted."],
  candidate: ["○", "It touches the branch's paths, and nobody asked for it."],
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

// For a verdict or a link: the backport's PR, or else its commit.
function carrierLink(repo, { backport_pr, backport_sha }) {
  if (backport_pr) return link(`${repo.url}/pull/${backport_pr}`, `#${backport_pr}`);
  return backport_sha && commitLink(repo, backport_sha);
}

const mark = (symbol) => element("span", { class: "mark", "aria-hidden": "true" }, symbol);

function badge({ state, blocking, partial }) {
  const word = state === "done" && partial ? "partly done" : state;
  return element("span", { class: `badge ${state}${blocking ? " blocking" : ""}` },
    mark(STATES[state][0]), word);
}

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
