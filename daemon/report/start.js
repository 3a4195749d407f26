// Draws the repository and the filter that the address's fragment names.

const ALERTS_SHOWN = 10;
// The kinds that no state, card or banner already tells.
const ALERT_KINDS_SHOWN = ["stalled", "contradicted", "source-unmerged", "publish", "advisory"];

const REPOS = JSON.parse(byId("data").textContent).map(readRepo);
const FILTERS = ["text", "state", "branch"];
const fragment = () => new URLSearchParams(location.hash.slice(1));
const chosenView = () =>
  Object.fromEntries(FILTERS.map((name) => [name, byId(`filter-${name}`).value]));

function chosenRepo() {
  const name = fragment().get("repo");
  if (name) return REPOS.find((repo) => hasName(repo, name));
  return REPOS.length === 1 ? REPOS[0] : undefined;
}

const banner = (headline, words) =>
  element("p", { class: "banner" }, element("strong", {}, headline), " ", words);

function warningsFor(repo) {
  if (!repo.last_success_at) {
    return [banner("This repository has not been read completely yet.", repo.last_error)];
  }
  return [
    isOld(repo) && banner(`This data is ${duration(ageOf(repo))} old.`,
      "Do not release by it. Reload the page, and if this stays, see whether backportd is running."),
    isFromTheFuture(repo) && banner("This data is dated in the future.", "Check the clocks."),
    !repo.complete && banner("This data is incomplete.", "Newer changes are still being read."),
    repo.last_error && banner("The last poll failed:", repo.last_error),
    repo.lacks_issues && banner("GitHub refuses the issues.", "They may ask for backports."),
  ];
}

// A line for each repository, the worst first.
function drawOverview() {
  const weight = (repo) => 2 * repo.active.flatMap(blockersOn).length + !isCurrent(repo);
  const line = (repo) => element("li", {}, element("a", { href: address(repo) }, repo.name),
    timely(element("span", {}), () => [
      repo.active.map((branch) => branchVerdict(repo, branch)),
      repo.last_error && element("span", { class: "trouble" }, "The last poll failed."),
      !repo.last_error && !repo.active.length &&
        element("span", { class: "aside" }, isCurrent(repo) ? "No release branch is active." : "Not read yet."),
    ]));

  fill(byId("repos"), [...REPOS].sort((one, other) => weight(other) - weight(one)).map(line));
}

// Only the repository's own pages: the rest of a message is whatever someone put in a title.
function withLinks(repo, message) {
  return message.split(/(https?:\/\/[^\s"]*[\w/])/).map((part) =>
    (part.startsWith(`${repo.url}/`) && !part.includes("..") ? link(part, part) : part));
}

function drawAlerts(repo) {
  const alerts = repo.alerts.filter(({ kind }) => ALERT_KINDS_SHOWN.includes(kind)).reverse();
  const line = (...words) => element("li", {}, words);

  byId("alerts-section").hidden = !alerts.length;
  fill(byId("alerts"),
    alerts.slice(0, ALERTS_SHOWN)
      .map(({ kind, message }) => line(element("strong", {}, kind), " ", withLinks(repo, message))),
    alerts.length > ALERTS_SHOWN &&
      line(`${alerts.length - ALERTS_SHOWN} more: see `, element("code", {}, "backportd alerts")));
}

// A value that the page lacks is shown as such, and finds nothing.
function drawChoices(name, choices) {
  const chosen = fragment().get(name) ?? "";
  const all = choices.some(([value]) => value === chosen)
    ? choices : [...choices, [chosen, `${chosen} (not in this page)`]];
  const select = byId(`filter-${name}`);

  fill(select, all.map(([value, text = value]) => element("option", { value }, text)));
  select.value = chosen;
}

function drawFilters(repo) {
  byId("filter-text").value = fragment().get("text") ?? "";
  drawChoices("state", [
    ["", "Any state"],
    ["blocking", "Blocks a release"],
    ["unmerged", "Waits to be merged up"],
    ...Object.keys(STATES).map((state) => [state]),
  ]);
  drawChoices("branch", [["", "All branches"], ...repo.active.map(({ name }) => [name])]);
}

function drawRepo(repo) {
  document.title = `${repo.name}: backports`;
  fill(byId("name"), link(repo.url, repo.name));
  timely(byId("age"), () => repo.last_success_at && [
    `Read from GitHub ${duration(ageOf(repo))} ago`,
    element("span", { class: "aside" }, new Date(repo.last_success_at * 1000).toUTCString()),
  ]);
  timely(byId("warnings"), () => warningsFor(repo));
  byId("report").hidden = !repo.last_success_at && !repo.active.length;
  timely(byId("verdicts"), () => repo.active.length > 1 && repo.active.map((branch) => branchVerdict(repo, branch)));
  fill(byId("branches"), repo.active.map((branch) => branchCard(repo, branch)),
    !repo.active.length && element("p", {}, "No release branch is active."));
  fill(byId("trust"), repo.suggestions && `Suggestions: ${repo.trust}`);
  fill(byId("retired"), repo.retired.length && `Retired, and left out: ${repo.retired.join(", ")}`);
  drawAlerts(repo);
}

function drawNoRepo(name) {
  document.title = "Backports";
  fill(byId("name"), "All repositories");
  timely(byId("age"), () => []);
  timely(byId("warnings"), () => name && banner(`${name} is not in this page.`, "Choose a repository below."));
  byId("report").hidden = true;
}

let drawnRepo;

function draw() {
  const repo = chosenRepo();
  const isNew = repo !== drawnRepo;

  byId("repos").hidden = Boolean(repo);
  byId("back").hidden = !repo || REPOS.length === 1;
  if (isNew) scrollTo(0, 0);
  if (!repo) drawNoRepo(fragment().get("repo"));
  else if (isNew) drawRepo(repo);
  drawnRepo = repo;
  if (!repo) return;
  drawFilters(repo);
  drawMatrix(repo, chosenView(), fragment().getAll("open"));
  // Nobody must be taken past a warning that they have not seen.
  if (isNew && byId("warnings").hasChildNodes()) return;
  if ([...FILTERS, "open"].some((name) => fragment().get(name))) goToTable();
}

function goToTable() {
  const [button] = openButtons();

  byId("matrix-section").scrollIntoView();
  (button ?? byId("matrix-heading")).focus({ preventScroll: true });
  if (button) revealEvidence(button);
}

function visit(hash) {
  history.pushState(null, "", hash);
  draw();
}

// So that a reload or a shared link shows the same.
function keepInAddress() {
  const filters = Object.entries(chosenView()).filter(([, value]) => value);
  const open = openButtons().map(({ value }) => `&${new URLSearchParams({ open: value })}`);

  history.replaceState(null, "", address(drawnRepo, Object.fromEntries(filters)) + open.join(""));
}

function applyFilter() {
  drawMatrix(drawnRepo, chosenView());
  keepInAddress();
}

if (REPOS.length) {
  drawOverview();
  fill(byId("legend"), Object.entries(STATES).map(([state, [, meaning]]) =>
    [element("dt", {}, badge({ state })), element("dd", {}, meaning)]));
  for (const name of FILTERS) byId(`filter-${name}`).addEventListener("input", applyFilter);
  byId("skip").addEventListener("click", (event) => {
    event.preventDefault(); // the fragment holds the filter
    byId("filter-text").focus();
  });
  addEventListener("hashchange", draw);
  setInterval(renewTimely, MINUTE * 1000);
  draw();
} else {
  fill(byId("warnings"), banner("No repository is tracked.", "Add one under repos in the config."));
}
