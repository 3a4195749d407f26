-- What the commands read.

-- name: query_later_releases
-- The newest first. A final release has what its pre-releases had.
SELECT tag FROM release
WHERE repo_id = :repo AND branch = :branch AND is_final
  AND position > (SELECT position FROM release WHERE repo_id = :repo AND tag = :tag)
ORDER BY position DESC;

-- name: query_notes
-- With no :tag it is the next final release, which also has what its pre-releases hold.
WITH own_tag (tag) AS (
    SELECT coalesce(:tag, '')
    UNION
    SELECT tag FROM release e
    WHERE :tag IS NULL AND repo_id = :repo AND branch = :branch AND NOT is_final
      AND position > (SELECT coalesce(max(position), -1) FROM release
                      WHERE repo_id = :repo AND branch = :branch AND is_final)
), first_final (tag) AS (
    SELECT coalesce((SELECT tag FROM release WHERE repo_id = :repo AND branch = :branch AND is_final
                     ORDER BY position LIMIT 1), '')
), older_released (branch) AS MATERIALIZED (
    SELECT DISTINCT o.name
    FROM branch b
    JOIN branch o ON o.repo_id = :repo AND NOT o.is_default AND (b.is_default OR o.rank > b.rank)
    JOIN release e ON e.repo_id = :repo AND e.branch = o.name AND e.is_final
    WHERE b.repo_id = :repo AND b.name = :branch
), arrival (id, role) AS MATERIALIZED (
    SELECT change_id, role FROM branch_commit
    WHERE repo_id = :repo AND branch = :branch AND is_last AND change_id IS NOT NULL
      AND coalesce(released_in, '') IN own_tag
    UNION
    -- What a merge brought from another branch.
    SELECT l.change_id, l.role
    FROM branch_commit c
    JOIN landing l ON l.repo_id = :repo AND l.sha = c.sha
    WHERE c.repo_id = :repo AND c.branch = :branch AND c.change_id IS NULL
      AND coalesce(c.released_in, '') IN own_tag
    UNION
    -- The default branch's own, and for a branch's first release those that it may have inherited.
    SELECT l.change_id, l.role
    FROM landing l
    JOIN repo r ON r.id = :repo AND r.default_branch = l.branch
    WHERE l.repo_id = :repo AND l.position > 0
      AND coalesce(l.released_in, iif(l.branch = :branch, '', (SELECT tag FROM first_final)))
          IN own_tag
      AND NOT EXISTS (SELECT 1 FROM branch_commit
                      WHERE repo_id = :repo AND sha = l.sha AND branch = :branch)
      -- Where only release branches are tagged, an older one has released it already.
      AND NOT EXISTS (SELECT 1 FROM json_each(l.inherited_by) i
                      WHERE l.released_in IS NULL AND i.value IN older_released)
), not_inherited (id) AS MATERIALIZED (
    SELECT a.id FROM arrival a CROSS JOIN landing l ON l.change_id = a.id
    WHERE l.branch <> :branch AND :branch NOT IN (SELECT value FROM json_each(l.inherited_by))
), lacked (id) AS MATERIALIZED (
    -- A past release did have what was lost after it.
    SELECT id FROM not_inherited n
    WHERE NOT EXISTS (SELECT 1 FROM landing l, json_each(l.lost_in) t
                      WHERE l.change_id = n.id AND t.key = :branch AND t.value NOT IN own_tag)
    UNION
    -- Its title tells of a fix that it did not bring, or that has gone again.
    SELECT backport_id FROM link
    WHERE repo_id = :repo AND branch = :branch AND status = 'likely' AND fidelity = 'incomplete'
      AND iif(rule = 'overwritten', :tag IS NULL, evidence IN ('trailer', 'declared'))
), carried (id, source_id, is_reverted) AS MATERIALIZED (
    SELECT backport_id, source_id, status = 'reverted' FROM link
    WHERE repo_id = :repo AND branch = :branch AND status IN ('landed', 'reverted')
      AND backport_id IN (SELECT id FROM arrival)
), entry (id, arrival_id, is_reverted) AS MATERIALIZED (
    SELECT source_id, id, is_reverted FROM carried
    UNION ALL
    SELECT id, id, id IN not_inherited OR coalesce((SELECT reverted FROM landing WHERE change_id = a.id), 0)
    FROM arrival a
    WHERE coalesce(role, 'own') NOT IN ('chore', 'merge') AND id NOT IN (SELECT id FROM carried)
), undone (revert_id, arrival_id, id) AS MATERIALIZED (
    -- What came and went within the release is no news, and nor is its revert.
    SELECT u.arrival_id, e.arrival_id, e.id
    FROM entry u
    CROSS JOIN change r ON r.id = u.arrival_id
    CROSS JOIN reference f ON f.repo_id = :repo AND f.from_pr IS r.pr
                          AND (r.pr IS NOT NULL OR f.from_sha = r.sha)
                          AND f.kind = 'revert' AND f.to_repo IS NULL
    CROSS JOIN entry e ON e.is_reverted AND e.arrival_id <> u.arrival_id
    CROSS JOIN changes t ON t.id IN (e.id, e.arrival_id)
    WHERE u.arrival_id NOT IN not_inherited
      AND (t.pr = f.to_number OR substr(t.sha, 1, length(f.to_sha)) = f.to_sha)
)
SELECT c.pr, c.sha, c.title, c.author, c.url,
       (SELECT labels FROM pull WHERE repo_id = :repo AND number = c.pr) AS labels,
       c.branch AS source_branch, NULL AS kind, x.advisories, :tag AS release,
       x.in_words AS advisories_in_words,
       (SELECT group_concat(f.path, char(10))
        FROM change k
        JOIN lookup u ON u.repo_id = :repo AND u.kind = iif(k.pr, 'pull-files', 'commit-files')
                     AND u.subject = coalesce('' || k.pr, k.sha) AND u.outcome = 'found'
        JOIN fingerprint f ON f.lookup_id = u.id
        WHERE k.id = c.id) AS paths
FROM changes c
LEFT JOIN security_fix x ON x.repo_id = :repo AND x.change_id = c.id
                        AND (NOT x.is_candidate OR x.in_words IS NOT NULL)
WHERE c.id IN (SELECT id FROM entry
               WHERE (arrival_id, id) NOT IN (SELECT arrival_id, id FROM undone)
                 AND arrival_id NOT IN (SELECT revert_id FROM undone)
                 AND NOT iif(id = arrival_id, id IN lacked, is_reverted AND :tag IS NULL))
ORDER BY c.merged_at, c.pr, c.sha;

-- name: query_repos
SELECT r.name AS repo, r.tracked, r.default_branch, r.last_success_at,
       r.analysed_revision IS r.revision AS complete, r.last_error, r.read_since AS since,
       r.rate_remaining,
       (SELECT count(*) FROM alert WHERE repo_id = r.id AND resolved_at IS NULL) AS open_alerts,
       r.analysed_revision IS NOT NULL AS analysed,
       EXISTS (SELECT 1 FROM branch WHERE repo_id = r.id AND status = 'active' AND NOT is_default)
           AS has_active_branch,
       r.id, r.policy, m.size AS mirror_size, m.last_error AS mirror_error,
       r.issues_due_at IS NOT NULL AS lacks_issues, r.overdue_at
FROM repo r
LEFT JOIN mirror m ON m.repo_id = r.id
WHERE (:repo IS NULL OR r.id = :repo)
  AND (:name IS NULL OR r.id = (SELECT repo_id FROM repo_name WHERE name = :name))
ORDER BY r.name;

-- name: query_branches
WITH tally AS MATERIALIZED (
    SELECT branch, state, count(*) AS n, sum(wanted) AS wanted, sum(blocking) AS blocking,
           sum(wanted_by IN ('label', 'milestone', 'comment', 'text', 'issue')) AS written
    FROM verdict
    WHERE repo_id = :repo AND (:branch IS NULL OR branch = :branch)
    GROUP BY branch, state
)
SELECT b.name AS branch, b.status, b.rule, b.cut_sha, b.head_sha,
       total(t.wanted) FILTER (WHERE t.state <> 'candidate') AS wanted,
       total(t.blocking) FILTER (WHERE b.status = 'active') AS blocking,
       total(t.n) FILTER (WHERE t.state = 'done') AS done,
       total(t.n) FILTER (WHERE t.state = 'inherited') AS inherited,
       total(t.n) FILTER (WHERE t.state = 'waived') AS waived,
       total(t.n) FILTER (WHERE t.state = 'pending') AS pending,
       total(t.n) FILTER (WHERE t.state = 'reverted') AS reverted,
       total(t.n) FILTER (WHERE t.state = 'likely') AS likely,
       total(t.n) FILTER (WHERE t.state = 'missing') AS missing,
       total(t.n) FILTER (WHERE t.state = 'withdrawn') AS withdrawn,
       total(t.n) FILTER (WHERE t.state = 'candidate') AS candidate,
       b.is_default, b.flows_into, b.is_default OR b.cut_at >= r.read_since AS fully_read, b.tracked,
       b.backports, b.requested, total(t.written) FILTER (WHERE t.state = 'candidate') AS unclear
FROM branch b
JOIN repo r ON r.id = b.repo_id
LEFT JOIN tally t ON t.branch = b.name
WHERE b.repo_id = :repo AND coalesce(b.name = :branch, NOT b.is_default OR t.n IS NOT NULL)
GROUP BY b.name
ORDER BY b.status <> 'active', b.rank, b.name;

-- name: query_habits
SELECT kind, mark, asks_for, marked, backported FROM habit WHERE repo_id = :repo ORDER BY kind, mark;

-- name: query_tag
-- A release holds what came after the one before it, or else after its branch's cut. If that is
-- further back than was read, so is some of the release.
SELECT t.name AS tag, e.branch,
       g.committed_at >= r.read_since AND coalesce(
           (SELECT max(released_at) FROM release
            WHERE repo_id = :repo AND branch = e.branch AND is_final AND position < e.position),
           iif(b.is_default, r.read_since, b.cut_at),
           iif(b.name IS NULL, r.read_since, NULL)) >= r.read_since AS fully_read
FROM ref t
JOIN repo r ON r.id = t.repo_id
LEFT JOIN git_commit g ON g.repo_id = :repo AND g.sha = t.sha
LEFT JOIN release e ON e.repo_id = :repo AND e.tag = t.name
LEFT JOIN branch b ON b.repo_id = :repo AND b.name = e.branch
WHERE t.repo_id = :repo AND t.kind = 'tag' AND t.name = :tag;

-- name: query_change
SELECT s.repo, s.pr, s.title, s.author, s.url, coalesce(l.branch, p.base) AS base,
       iif(l.change_id IS NULL, coalesce(p.state, 'closed'), 'merged') AS state,
       coalesce(l.merged_at, p.merged_at) AS merged_at, s.sha AS merge_sha, l.released_in, l.role,
       l.compared, c.id,
       (SELECT coalesce(in_words, 'no id yet') FROM security_fix
        WHERE repo_id = c.repo_id AND change_id = c.id AND NOT is_candidate) AS security,
       coalesce(l.role = 'backport',
                EXISTS (SELECT 1 FROM branch
                        WHERE repo_id = c.repo_id AND name = p.base AND NOT is_default))
           AND NOT EXISTS (SELECT 1 FROM verdict WHERE repo_id = c.repo_id AND change_id = c.id)
           AS is_backport
FROM change c
JOIN changes s ON s.id = c.id
LEFT JOIN pull p ON p.repo_id = c.repo_id AND p.number = c.pr
LEFT JOIN landing l ON l.change_id = c.id
WHERE c.id = :change;

-- name: query_links
-- At most one of :source and :backport is set.
SELECT s.pr AS source_pr, s.sha AS source_sha, s.title AS source_title, k.branch,
       b.pr AS backport_pr, b.sha AS backport_commit, k.backport_sha, k.backported_at, k.status,
       k.evidence, k.partial, k.detail, k.rule, k.left_out, k.fidelity, k.difference
FROM link k
CROSS JOIN changes s ON s.id = k.source_id
CROSS JOIN change b ON b.id = k.backport_id
WHERE k.repo_id = :repo AND coalesce(k.source_id = :source, k.backport_id = :backport, TRUE)
ORDER BY s.pr, s.sha, k.branch, k.backported_at NULLS LAST, b.pr;

-- name: query_decisions
SELECT c.pr, d.branch, d.kind, d.target, d.reason, d.decided_by, d.decided_at, c.sha, d.after_tag
FROM decision d
JOIN changes c ON c.id = d.change_id
WHERE d.repo_id = :repo AND d.change_id = :change AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
ORDER BY d.decided_at, d.id;

-- name: query_unseen
-- A patch that was never asked for, as most on the default branch, has no lookup.
SELECT s.pr, s.sha, s.title, s.url, k.saved_at AS failing_since, c.id AS change,
       k.saved_at > r.github_time - :awaited_for AS is_awaited
FROM lookup k INDEXED BY lookup_absent
CROSS JOIN repo r ON r.id = :repo
CROSS JOIN change c ON c.id = CASE k.kind
    WHEN 'pull-files' THEN (SELECT id FROM change WHERE repo_id = :repo AND pr = k.subject + 0)
    WHEN 'commit-files' THEN (SELECT change_id FROM landing WHERE repo_id = :repo AND sha = k.subject) END
CROSS JOIN landing l ON l.change_id = c.id AND (NOT l.compared OR l.role = 'merge')
CROSS JOIN changes s ON s.id = c.id
LEFT JOIN branch_commit b ON b.repo_id = :repo AND b.sha = l.sha AND b.branch = :branch
WHERE k.repo_id = :repo AND k.outcome = 'absent'
  AND iif(b.sha IS NOT NULL, b.released_in IS NULL,
          -- Where only release branches are tagged, one that inherited it has released it.
          l.branch = :branch AND l.released_in IS NULL
          AND NOT EXISTS (SELECT 1 FROM release WHERE repo_id = :repo
                          AND branch IN (SELECT value FROM json_each(l.inherited_by))))
  AND NOT EXISTS (SELECT 1 FROM decision
                  WHERE repo_id = :repo AND change_id = c.id AND branch = :branch
                    AND kind = 'waive' AND forgotten_at IS NULL)
ORDER BY l.merged_at, c.id;

-- name: query_requests
SELECT q.kind, c.pr, c.title, c.url, nullif(q.branch, '') AS branch, q.because, c.sha
FROM loose_request q
CROSS JOIN changes c ON c.id = q.change_id
WHERE q.repo_id = :repo AND (:kinds IS NULL OR instr(:kinds, ',' || q.kind || ','))
  AND (:change IS NULL OR q.change_id = :change) AND (:branch IS NULL OR q.branch = :branch)
  AND (SELECT d.kind <> 'want' FROM decision d
       WHERE d.repo_id = :repo AND d.change_id = q.change_id AND d.branch = q.branch
         AND d.kind IN ('waive', 'defer', 'want') AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
       ORDER BY d.decided_at DESC, d.id DESC LIMIT 1) IS NOT 1
ORDER BY q.kind, q.branch, iif(q.kind = 'unclear', q.because, NULL), c.pr, c.sha;

-- name: query_backports
-- The view `backports` has no id by which to find a change, nor a row where there is no verdict.
-- Exactly one arm of `chosen` runs, so that what blocks is found by its index, and not by a scan.
WITH chosen (id, branch) AS (
    -- A change has no row on the branch that it was made for.
    SELECT :change, name FROM branch b
    WHERE repo_id = :repo AND :change IS NOT NULL
      AND (name IS NOT (SELECT coalesce(branch, (SELECT default_branch FROM repo WHERE id = :repo))
                        FROM changes WHERE id = :change)
           OR EXISTS (SELECT 1 FROM verdict
                      WHERE repo_id = :repo AND change_id = :change AND branch = b.name))
    UNION ALL
    SELECT change_id, branch FROM verdict INDEXED BY verdict_blocking
    WHERE repo_id = :repo AND blocking AND :change IS NULL AND :blocking
    UNION ALL
    SELECT change_id, branch FROM verdict WHERE repo_id = :repo AND :change IS NULL AND NOT :blocking
)
SELECT r.name AS repo, s.pr, s.title, s.author, s.url, l.merged_at, c.branch,
       coalesce(v.state, (SELECT 'inherited' FROM json_each(l.inherited_by) WHERE value = c.branch))
           AS state,
       v.blocking AND r.tracked AND b.status = 'active' AS blocking,
       v.wanted_by, v.wanted_at, v.wanted_because, v.evidence, v.partial, k.pr AS backport_pr,
       v.backport_sha, v.backported_at, v.released_in, v.note, s.sha, l.branch AS source_branch,
       v.applies, v.left_out, v.open_revert,
       iif(v.state IN ('missing', 'candidate'), v.merge_from, NULL) AS merge_from,
       (SELECT q.changes FROM prerequisite q
        WHERE v.applies = 'conflict' AND q.repo_id = v.repo_id AND q.change_id = v.change_id
          AND q.branch = v.branch AND q.head_sha = b.head_sha) AS prerequisites,
       v.fidelity, iif(x.is_candidate, NULL, x.advisories) AS advisories,
       iif(x.is_candidate, NULL, coalesce(x.in_words, iif(x.change_id, 'no id yet', NULL))) AS security,
       v.is_quiet,
       c.id AS change,
       iif(v.state IN ('missing', 'likely', 'candidate') OR (v.state = 'reverted' AND v.wanted)
           OR (v.state = 'inherited' AND v.blocking), l.pick, NULL) AS pick,
       v.wanted,
       (SELECT d.kind <> 'want' FROM decision d
        WHERE d.repo_id = :repo AND d.change_id = c.id AND d.branch = c.branch
          AND d.kind IN ('waive', 'defer', 'want') AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
        ORDER BY d.decided_at DESC, d.id DESC LIMIT 1) AS has_waiver,
       b.status AS branch_status, l.compared, v.difference, v.is_rewritten, v.lacking_lines,
       l.pick AS source_pick
FROM chosen c
CROSS JOIN repo r ON r.id = :repo
CROSS JOIN branch b ON b.repo_id = :repo AND b.name = c.branch
CROSS JOIN changes s ON s.id = c.id
LEFT JOIN verdict v ON v.repo_id = :repo AND v.change_id = c.id AND v.branch = c.branch
LEFT JOIN change k ON k.id = v.backport_id
LEFT JOIN landing l ON l.change_id = c.id
LEFT JOIN security_fix x ON x.repo_id = :repo AND x.change_id = c.id
WHERE (:branch IS NULL OR c.branch = :branch)
  AND (NOT :blocking OR (r.tracked AND b.status = 'active'))
  AND (:author IS NULL OR s.author = :author COLLATE NOCASE)
  AND (:states IS NULL OR instr(:states, ',' || v.state || ','))
  AND (:wanted_by IS NULL OR instr(:wanted_by, ',' || v.wanted_by || ','))
  AND (:evidence IS NULL OR instr(:evidence, ',' || v.evidence || ','))
  AND (:released_in IS NULL OR (v.state = 'done' AND v.released_in = :released_in))
  AND (NOT :unreleased OR (v.state = 'done' AND v.released_in IS NULL))
  AND (:merged_since IS NULL OR l.merged_at >= :merged_since)
  AND (:merged_before IS NULL OR l.merged_at < :merged_before)
  AND (:labels IS NULL OR EXISTS (
          SELECT 1 FROM pull p, json_each(p.labels) has, json_each(:labels) asked
          WHERE p.repo_id = :repo AND p.number = s.pr AND has.value = asked.value COLLATE NOCASE))
-- A position counts along one branch, so each source branch's changes stay together.
ORDER BY b.status <> 'active', b.rank, b.name, l.branch IS NOT r.default_branch,
         l.branch NULLS LAST, l.position, l.merged_at, s.pr;

-- name: query_alerts
SELECT a.id, r.name AS repo, a.kind, c.pr, a.branch, a.message, a.opened_at, a.resolved_at,
       a.resolution, (SELECT url FROM changes WHERE id = c.id) AS url,
       (SELECT sha FROM changes WHERE id = c.id) AS sha
FROM alert a
JOIN repo r ON r.id = a.repo_id
LEFT JOIN change c ON c.id = a.change_id
-- The open ones have an index, and the history is read only when it is asked for.
WHERE a.id IN (SELECT id FROM alert WHERE repo_id = :repo AND resolved_at IS NULL
               UNION ALL
               SELECT id FROM alert WHERE repo_id = :repo AND :resolved_too)
  -- A repository that cannot be read concerns each of its branches.
  AND (:branch IS NULL OR coalesce(a.branch, :branch) = :branch)
ORDER BY a.id;

-- name: query_suggestions
-- The best are chosen first, so that only their titles are read.
WITH best AS MATERIALIZED (
    SELECT id FROM suggestions
    WHERE repo = (SELECT name FROM repo WHERE id = :repo) AND branch = :branch
      AND score >= :least_score
    ORDER BY score DESC, pr DESC, id
    LIMIT :limit
)
SELECT repo, branch, pr, sha, title, score, reasons, author, url, unixepoch(merged_at) AS merged_at,
       candidate, applies, id AS change,
       (SELECT is_quiet FROM security_fix WHERE repo_id = :repo AND change_id = s.id) AS is_quiet
FROM suggestions s
WHERE repo = (SELECT name FROM repo WHERE id = :repo) AND branch = :branch AND id IN best
ORDER BY score DESC, pr DESC, id;

-- name: query_ranking
SELECT examples, backported, tested, tested_backported, top, top_backported, average_precision
FROM ranking
WHERE repo_id = :repo;

-- name: find_change_by_number
SELECT id FROM change WHERE repo_id = :repo AND pr = :pr;

-- name: find_changes_by_advisory
SELECT DISTINCT f.change_id FROM fixed_version f JOIN landing l USING (change_id)
WHERE f.repo_id = :repo AND f.advisory = :id
ORDER BY l.merged_at, l.position;

-- name: find_change_by_hash
-- Of the changes that hold one commit, the one that landed it is meant. A PR that only has it among
-- its own commits, as one that merges a branch does, comes last. No hexadecimal digit follows 'f'.
WITH landed (sha, change_id, rank) AS MATERIALIZED (
    SELECT sha, change_id, 1 FROM landing
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT sha, change_id, 2 FROM pull_landing
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT sha, change_id, 3 FROM branch_commit
    WHERE repo_id = :repo AND sha >= :prefix AND sha < :prefix || 'g' AND change_id IS NOT NULL
), fallback (repo_id) AS MATERIALIZED (
    -- The other hashes have no index, so they are searched only when those give nothing.
    SELECT :repo WHERE NOT EXISTS (SELECT 1 FROM landed)
), holder (sha, change_id, rank) AS (
    SELECT * FROM landed
    UNION ALL
    SELECT p.merge_sha, c.id, 4
    FROM fallback CROSS JOIN pull p USING (repo_id)
    CROSS JOIN change c ON c.repo_id = :repo AND c.pr = p.number
    WHERE p.merge_sha >= :prefix AND p.merge_sha < :prefix || 'g'
    UNION ALL
    SELECT sha, id, 5 FROM fallback CROSS JOIN change USING (repo_id)
    WHERE sha >= :prefix AND sha < :prefix || 'g'
    UNION ALL
    SELECT p.head_sha, c.id, 6
    FROM fallback CROSS JOIN pull p USING (repo_id)
    CROSS JOIN change c ON c.repo_id = :repo AND c.pr = p.number
    WHERE p.head_sha >= :prefix AND p.head_sha < :prefix || 'g'
    UNION ALL
    SELECT o.sha, c.id, 7
    FROM fallback CROSS JOIN lookup l USING (repo_id)
    CROSS JOIN pull_commit o ON o.lookup_id = l.id
    CROSS JOIN change c ON c.repo_id = :repo AND c.pr = CAST(l.subject AS INTEGER)
    WHERE l.kind = 'pull-commits' AND o.sha >= :prefix AND o.sha < :prefix || 'g'
)
SELECT DISTINCT change_id FROM (SELECT change_id, min(rank) FROM holder GROUP BY sha) LIMIT 2;

-- name: query_names
SELECT name FROM ref WHERE repo_id = :repo AND kind = :kind
UNION
SELECT name FROM branch WHERE repo_id = :repo AND :kind = 'tracked'
UNION
SELECT name FROM pull_mark WHERE repo_id = :repo AND kind = :kind;
