// Joins the data, and draws the repository and the filter that the address's fragment names.

const ALERTS_SHOWN = 10;

function readPull(verdicts) {
  const { pr, title, author } = verdicts[0];
  const carriers = verdicts.map((verdict) =>
    [verdict.backport_pr && `#${verdict.backport_pr}`, verdict.backport_sha, verdict.released_in]);
  return {
    ...verdicts[0],
    verdicts: new Map(verdicts.map((verdict) => [verdict.branch, verdict])),
    words: present([`#${pr}`, title, author, carriers]).join(" ").toLowerCase(),
  };
}

function readRepos(data) {
  const index = (rows, ...fields) => {
    const groups = groupBy(rows, (row) => fields.map((field) => row[field]).join(" "));
    return (...values) => groups.get(values.join(" ")) ?? [];
  };
  const links = index(data.links, "repo", "pr", "branch");
  const branches = index(data.branches, "repo", "status");
  const verdictsIn = index(data.verdicts, "repo");
  const verdictsOn = index(data.verdicts, "repo", "branch");
  const backlog = index(data.backlog, "repo", "branch");
  const alerts = index(data.alerts, "repo");

  for (const verdict of data.verdicts) verdict.links = links(verdict.repo, verdict.pr, verdict.branch);
  return data.repos.map((repo) => ({
    ...repo,
    active: branches(repo.name, "active").map((branch) => ({
      ...branch,
      verdicts: verdictsOn(repo.name, branch.name),
      backlog: backlog(repo.name, branch.name),
    })),
    retired: branches(repo.name, "retired").map((branch) => branch.name),
    alerts: alerts(repo.name),
    pulls: [...groupBy(verdictsIn(repo.name), (verdict) => verdict.pr).values()].map(readPull),
  }));
}

const REPOS = readRepos(JSON.parse(byId("data").textContent));
const FILTERS = ["text", "state", "branch"];
const fragment = () => new URLSearchParams(location.hash.slice(1));
const chosenRepo = () => REPOS.find((repo) => repo.name === fragment().get("repo")) ?? REPOS[0];
const chosenView = () =>
  Object.fromEntries(FILTERS.map((name) => [name, byId(`filter-${name}`).value]));

const banner = (headline, words) =>
  element("p", { class: "banner" }, element("strong", {}, headline), " ", words);

function warningsFor(repo) {
  if (!repo.last_success_at) {
    return [banner("This repository has not been read completely yet.", repo.last_error)];
  }
  return [
    ageOf(repo) >= MAX_AGE && banner(`This data is ${duration(ageOf(repo))} old.`,
      "Do not release by it. Reload the page, and if this stays, see whether backportd is running."),
    ageOf(repo) <= -CLOCK_SKEW && banner("This data is dated in the future.", "Check the clocks."),
    !repo.complete && banner("This data is incomplete.", "Newer changes are still being read."),
    repo.last_error && banner("The last poll failed:", repo.last_error),
  ];
}

function repoTab(repo) {
  const blocking = repo.active.flatMap((branch) => branch.verdicts).filter((one) => one.blocking);
  const status = present([blocking.length && `✕ ${blocking.length}`, !isCurrent(repo) && "stale"]);
  return element("a", {
    href: `#${new URLSearchParams({ repo: repo.name })}`,
    "aria-current": repo === chosenRepo(),
  }, repo.name, " ", element("span", { class: "aside" }, status.join(", ") || "✓"));
}

// All that depends on the time of viewing.
function drawStatus() {
  const repo = chosenRepo();
  fill(byId("age"), repo.last_success_at && [
    `Read from GitHub ${duration(ageOf(repo))} ago`,
    element("span", { class: "aside" }, new Date(repo.last_success_at * 1000).toUTCString()),
  ]);
  fill(byId("repos"), REPOS.length > 1 && REPOS.map(repoTab));
  fill(byId("warnings"), warningsFor(repo));
  fill(byId("branches"), repo.active.map((branch) => branchCard(repo, branch)),
    !repo.active.length && element("p", {}, "No release branch is active."));
}

function drawAlerts({ alerts }) {
  const line = (...words) => element("li", {}, words);
  byId("alerts-section").hidden = !alerts.length;
  fill(byId("alerts"),
    alerts.slice(0, ALERTS_SHOWN)
      .map(({ kind, message }) => line(element("strong", {}, kind), " ", message)),
    alerts.length > ALERTS_SHOWN &&
      line(`${alerts.length - ALERTS_SHOWN} more: see `, element("code", {}, "backportd alerts")));
}

function drawFilters(repo) {
  const option = (value, text = value) => element("option", { value }, text);
  fill(byId("filter-state"), option("", "Any state"), option("blocking", "Blocks a release"),
    Object.keys(STATES).map((state) => option(state)));
  fill(byId("filter-branch"), option("", "All branches"), repo.active.map(({ name }) => option(name)));
  for (const name of FILTERS) byId(`filter-${name}`).value = fragment().get(name) ?? "";
}

function draw() {
  const repo = chosenRepo();
  document.title = `${repo.name}: backports`;
  fill(byId("name"), link(repo.url, repo.name));
  fill(byId("retired"), repo.retired.length && `Retired, and left out: ${repo.retired.join(", ")}`);
  byId("report").hidden = !repo.last_success_at && !repo.active.length;
  drawStatus();
  drawAlerts(repo);
  drawFilters(repo);
  drawMatrix(repo, chosenView());
}

// The fragment keeps the filter, so that a reload or a shared link shows the same.
function applyFilter() {
  const filters = Object.entries(chosenView()).filter(([, value]) => value);
  drawMatrix(chosenRepo(), chosenView());
  history.replaceState(null, "", `#${new URLSearchParams([["repo", chosenRepo().name], ...filters])}`);
}

if (REPOS.length) {
  fill(byId("legend"), Object.entries(STATES).map(([state, [, meaning]]) =>
    [element("dt", {}, badge({ state })), element("dd", {}, meaning)]));
  for (const name of FILTERS) byId(`filter-${name}`).addEventListener("input", applyFilter);
  addEventListener("hashchange", draw);
  setInterval(drawStatus, MINUTE * 1000);
  draw();
} else {
  fill(byId("warnings"), banner("No repository is tracked.", "Add one under repos in the config."));
}
