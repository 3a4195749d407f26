// Which changes a filter finds, and in what order.

const SHORTEST_HASH = 7;

// What is only suggested or unlinked is much, so only a search or its own filter lists it.
const isListedByDefault = (cell) => cell.place >= 0 || cell.state === "requested";

// A URL, OWNER/NAME#12 or NAME#12 is a number or a hash in the repository that it names. One that was
// copied from a sentence may bring its punctuation along.
function readWord(repo, word) {
  const bare = word.replace(/^[(<[]+|[)>\].,:;!?]+$/g, "");
  const [, name, pr, sha] = /([^/]+\/[^/]+)\/(?:pull\/(\d+)|commit\/([0-9a-f]+))/.exec(bare)
    ?? /^((?:[^/]+\/)?[^/#@]+)(?:#(\d+)|@([0-9a-f]+))$/.exec(bare) ?? [];
  const named = name?.includes("/") ? name : repo.names.find((known) => known.toLowerCase().endsWith(`/${name}`));

  if (name && named) return { word: pr ? `#${pr}` : sha, repo: named };
  return { word: isNumberOrHash(bare) ? bare : word };
}

const isNumberOrHash = (word) => /^(#?\d+|[0-9a-f]{7,40})$/.test(word);
const readWords = (repo, text) =>
  text.toLowerCase().split(/\s+/).filter(Boolean).map((word) => readWord(repo, word));
const hasName = (repo, name) => repo.names.some((known) => known.toLowerCase() === name.toLowerCase());

function isNamedBy(word, pr, sha) {
  if (pr && [`${pr}`, `#${pr}`].includes(word)) return true;
  return word.length >= SHORTEST_HASH && Boolean(sha?.startsWith(word));
}

// 0 if the word names the change, 1 if it names a backport of it, 2 if it is only in its text.
function distance(repo, change, { word, repo: named }) {
  const cells = [...change.cells.values()];
  const namesBackport = (cell) => isNamedBy(word, cell.backport_pr, cell.backport_sha)
    || cell.other_backports?.map(changeOf).some(({ pr, sha }) => isNamedBy(word, pr, sha));

  if (named && !hasName(repo, named)) return Infinity;
  if (isNamedBy(word, change.pr, change.sha) || word === `@${change.author}`.toLowerCase()) return 0;
  if (cells.some(namesBackport)) return 1;
  change.text ??= present([
    change.pr && `#${change.pr}`, change.title, change.security, change.author && `@${change.author}`,
    cells.map((cell) => cell.released_in),
  ]).join(" ").toLowerCase();
  // 84 is not in #1284.
  const isInText = /^\d+$/.test(word) ? new RegExp(`\\b${word}`).test(change.text) : change.text.includes(word);
  return isInText && !named ? 2 : Infinity;
}

function isInState(cell, state) {
  if (state === "blocking") return cell.blocking;
  if (state === "unmerged") return cell.blocking && cell.merge_from;
  if (state === "suggested") return cell.score;
  return cell.state === state;
}

function compareMergeOrder(a, b) {
  for (const [branch, { place }] of a.cells) {
    const difference = place - b.cells.get(branch)?.place;
    if (difference) return difference;
  }
  return (a.merged_at ?? Infinity) - (b.merged_at ?? Infinity);
}

// The closest match comes first; then what blocks: security fixes, and the rest in the order in which to
// pick it; then the newest.
function findChanges(repo, branches, { text, state }) {
  const words = readWords(repo, text);
  const isListed = (cell) => (state ? isInState(cell, state) : isListedByDefault(cell));
  const found = [];

  for (const change of repo.changes) {
    const cells = present(branches.map(({ name }) => change.cells.get(name)));
    const far = words.reduce((sum, word) => sum + distance(repo, change, word), 0);

    // A search also finds what these branches do not have, and so can say so.
    if (far < Infinity && (cells.some(isListed) || (words.length && !state))) {
      const score = state === "suggested" ? Math.max(...cells.map((cell) => cell.score ?? 0)) : 0;
      found.push({ change, far, score, blocks: cells.some((cell) => cell.blocking) });
    }
  }
  return found
    .sort((a, b) => a.far - b.far || b.score - a.score || b.blocks - a.blocks
      || (a.blocks && !a.change.security - !b.change.security)
      || (a.blocks ? compareMergeOrder(a.change, b.change)
        : (b.change.merged_at ?? Infinity) - (a.change.merged_at ?? Infinity)))
    .map(({ change }) => change);
}
