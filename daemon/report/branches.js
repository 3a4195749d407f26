// A card for each active branch: whether it is ready, and what blocks it.

// As for `backportd check` by default.
const MAX_AGE = HOUR;
const CLOCK_SKEW = 5 * MINUTE;
const BLOCKERS_ON_A_CARD = 4;

// By the viewer's clock: a page that is no longer rewritten must not go on saying "ready".
const ageOf = (repo) => Date.now() / 1000 - repo.last_success_at;
const isCurrent = (repo) => repo.complete && ageOf(repo) < MAX_AGE && ageOf(repo) > -CLOCK_SKEW;

function readiness(repo, blockers) {
  const says = (kind, symbol, words) =>
    element("span", { class: `readiness ${kind}` }, mark(symbol), words);
  if (blockers.length) return says("blocked", "✕", `Blocked by ${blockers.length.toLocaleString("en")}`);
  return isCurrent(repo) ? says("ready", "✓", "Ready") : says("unknown", "?", "Unknown");
}

function blockerList(repo, branch, blockers) {
  const line = (verdict) => element("li", {},
    badge(verdict),
    element("span", { class: "subject", title: verdict.title },
      link(verdict.url, `#${verdict.pr}`), " ", element("bdi", {}, verdict.title)),
    verdict.wanted_at && element("span", { class: "aside", title: `Wanted since ${date(verdict.wanted_at)}` },
      `${Math.max(0, Math.floor((repo.github_time - verdict.wanted_at) / DAY))}d`));
  const oldestFirst = [...blockers].sort((a, b) => (a.wanted_at ?? 0) - (b.wanted_at ?? 0));
  const all = element("a", {
    href: `#${new URLSearchParams({ repo: repo.name, branch: branch.name, state: "blocking" })}`,
  }, `All ${blockers.length.toLocaleString("en")} that block it`);

  all.addEventListener("click", () => byId("matrix-section").scrollIntoView());
  return element("ul", { class: "blockers" },
    oldestFirst.slice(0, BLOCKERS_ON_A_CARD).map(line),
    blockers.length > BLOCKERS_ON_A_CARD && element("li", {}, all));
}

function allClear(repo, branch) {
  if (!isCurrent(repo)) return "Nothing blocked it when it was last read.";
  if (branch.verdicts.some((verdict) => verdict.wanted)) return "Nothing that is wanted is outstanding.";
  return "No pull request was asked for on this branch.";
}

function branchCard(repo, branch) {
  const blockers = branch.verdicts.filter((verdict) => verdict.blocking);
  const byState = groupBy(branch.verdicts, (verdict) => verdict.state);
  const tally = Object.keys(STATES).filter((state) => byState.has(state))
    .map((state) => `${byState.get(state).length.toLocaleString("en")} ${state}`);

  return element("article", { class: "panel branch" },
    element("div", { class: "heading" },
      element("h3", {}, branch.name), readiness(repo, blockers)),
    element("p", { class: "aside" }, joined([commitLink(repo, branch.head_sha), tally])),
    blockers.length ? blockerList(repo, branch, blockers) : element("p", {}, allClear(repo, branch)),
    element("p", { class: "aside" }, joined([
      branch.unmerged && `${count(branch.unmerged, "requested PR")} not merged yet`,
      branch.unlinked && `${count(branch.unlinked, "change")} with no known source`,
    ])),
    branch.backlog.length && backlogChart(branch.backlog, repo.github_time));
}
