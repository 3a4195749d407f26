// Joins the lists of report/page.c into repositories, their branches and their changes.
// A change has a cell for each active branch on which there is something to say of it.

const keyOf = ({ pr, sha }) => pr ?? sha;
const changeOf = (key) => (typeof key === "number" ? { pr: key } : { sha: key });
const seconds = (time) => time && Date.parse(time) / 1000;

const verdictOn = (change, branch) => change.verdicts?.find((verdict) => verdict.branch === branch);

function readRepo(data) {
  const { branches = [], changes = [], suggestions = [] } = data;
  // The default branch comes last, unless it has a place in a chain of merges.
  const comesLast = (branch) => Boolean(branch.is_default && !branch.flows_into);
  const active = branches.filter(({ status }) => status === "active")
    .sort((a, b) => comesLast(a) - comesLast(b));
  const cellsOn = new Map(active.map(({ branch }) => [branch, new Map()]));
  const backlog = groupBy(data.backlog, (point) => point.branch);
  const byKey = new Map(changes.map(({ merge_sha: sha, merged_at, ...fields }) => [
    fields.pr ?? sha,
    { ...fields, sha, merged_at: seconds(merged_at), cells: new Map() },
  ]));

  // A candidate is a suggestion too: the state that it got first stays.
  function addCell(row, fields) {
    if (!cellsOn.has(fields.branch)) return;
    const key = keyOf(row);
    const change = byKey.get(key);
    const cell = {
      ...verdictOn(change, fields.branch),
      ...fields,
      ...change.cells.get(fields.branch),
      change,
    };
    change.cells.set(fields.branch, cell);
    cellsOn.get(fields.branch).set(key, cell);
  }

  for (const change of byKey.values()) {
    for (const verdict of change.verdicts ?? []) {
      const state = verdict.state === "done" && verdict.partial ? "partial" : verdict.state;
      const { branch, wanted_at, git_line } = verdict;
      if (state) addCell(change, { branch, state, wanted_at: seconds(wanted_at), git_line: data.words?.[git_line] });
    }
  }
  for (const row of data.requests) {
    addCell(row, { branch: row.branch, state: "requested", wanted: true, because: row.because });
  }
  for (const row of suggestions) addCell(row, { ...row, state: "suggested" });
  for (const row of data.unlinked) addCell(row, { branch: row.branch, state: "unlinked" });
  for (const { branch, merge_order } of active) {
    merge_order.forEach((key, place) => { cellsOn.get(branch).get(key).place = place; });
  }

  return {
    ...data,
    name: data.repo,
    last_success_at: seconds(data.last_success_at),
    active: active.map((branch) => ({
      ...branch,
      name: branch.branch,
      cells: [...cellsOn.get(branch.branch).values()],
      backlog: backlog.get(branch.branch) ?? [],
    })),
    retired: branches.filter(({ status }) => status === "retired").map(({ branch }) => branch),
    changes: [...byKey.values()],
  };
}

// In merge order, as `backportd check` lists their picks.
const blockersOn = (branch) =>
  branch.cells.filter((cell) => cell.blocking).sort((a, b) => a.place - b.place);

const securityFirst = (cells) => [...cells].sort((a, b) => !a.change.security - !b.change.security);

const suggestionsOn = (branch) => branch.cells.filter((cell) => cell.score).sort((a, b) => b.score - a.score);
