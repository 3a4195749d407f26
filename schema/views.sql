-- The public views. They are dropped and made again after each migration, so a change here needs
-- a new migration, if only an empty one. A released view or column is never removed or renamed.

CREATE VIEW changes AS -- Each PR, and each commit with no PR that a row names, with its landing
SELECT c.id, r.name AS repo, c.pr, coalesce(c.sha, l.sha, p.merge_sha) AS sha,
       coalesce(p.title, l.title,
                rtrim(substr(g.message, 1, instr(g.message || char(10), char(10)) - 1), char(13))) AS title,
       coalesce(p.author, g.author) AS author,
       coalesce(p.url, r.url || '/commit/' || c.sha) AS url, l.branch, l.role,
       strftime('%Y-%m-%dT%H:%M:%SZ', l.merged_at, 'unixepoch') AS merged_at,
       l.released_in, l.inherited_by
FROM change c
JOIN repo r ON r.id = c.repo_id
LEFT JOIN pull p ON p.repo_id = c.repo_id AND p.number = c.pr
LEFT JOIN git_commit g ON g.repo_id = c.repo_id AND g.sha = c.sha
LEFT JOIN landing l ON l.change_id = c.id;

CREATE VIEW backports AS -- Each change that is or was wanted on a branch, or that has a link to it
SELECT r.name AS repo, c.pr, c.title, c.author, c.url, c.merged_at,
       v.branch, v.state, v.blocking AND r.tracked AS blocking, v.wanted_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', v.wanted_at, 'unixepoch') AS wanted_at,
       v.evidence, v.partial, k.pr AS backport_pr, v.backport_sha,
       strftime('%Y-%m-%dT%H:%M:%SZ', v.backported_at, 'unixepoch') AS backported_at,
       v.released_in, v.wanted_because, v.note,
       r.tracked AND b.status = 'active' AS active,
       c.sha, c.branch AS source_branch, v.applies,
       iif(v.state IN ('missing', 'candidate'), v.merge_from, NULL) AS merge_from,
       coalesce(v.left_out, '[]') AS left_out, v.open_revert,
       (SELECT q.changes FROM prerequisite q
        WHERE v.applies = 'conflict' AND q.repo_id = v.repo_id AND q.change_id = v.change_id
          AND q.branch = v.branch AND q.head_sha = b.head_sha) AS prerequisites, v.fidelity,
       coalesce((SELECT advisories FROM security_fix
                 WHERE repo_id = v.repo_id AND change_id = v.change_id AND NOT is_candidate), '[]')
           AS advisories
FROM verdict v
JOIN repo r ON r.id = v.repo_id
JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch
JOIN changes c ON c.id = v.change_id
LEFT JOIN change k ON k.id = v.backport_id;

CREATE VIEW change_releases AS -- Each branch that has a change, and its first release there
SELECT repo, pr, sha, branch, 'landed' AS how, released_in
FROM changes c
WHERE branch IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM landing WHERE change_id = c.id AND reverted)
UNION ALL
SELECT c.repo, c.pr, c.sha, v.branch, 'backported', v.released_in
FROM changes c
JOIN change k ON k.id = c.id
JOIN verdict v ON v.repo_id = k.repo_id AND v.change_id = c.id AND v.state = 'done'
UNION ALL
-- What a merge brought has a row in `branch_commit`. What came before the cut has none, and is in
-- each release that the branch made after it.
SELECT c.repo, c.pr, c.sha, i.value, 'inherited',
       iif(b.sha IS NOT NULL, b.released_in,
           (SELECT tag FROM release
            WHERE repo_id = l.repo_id AND branch = i.value
              AND released_at >= coalesce(g.committed_at, l.merged_at)
            ORDER BY NOT is_final, position LIMIT 1))
FROM changes c
JOIN landing l ON l.change_id = c.id
JOIN json_each(l.inherited_by) i
LEFT JOIN git_commit g ON g.repo_id = l.repo_id AND g.sha = l.sha
LEFT JOIN branch_commit b ON b.repo_id = l.repo_id AND b.sha = l.sha AND b.branch = i.value
WHERE NOT EXISTS (SELECT 1 FROM verdict
                  WHERE repo_id = l.repo_id AND change_id = c.id AND branch = i.value AND state = 'done');

CREATE VIEW missing_backports AS -- What an active branch should have, and nothing carries
SELECT * FROM backports WHERE state = 'missing' AND active;

CREATE VIEW all_links AS -- Each change that carries another to a branch, or seemed to
SELECT r.name AS repo, s.pr AS source_pr, k.branch, b.pr AS backport_pr, k.backport_sha,
       k.evidence, k.partial, k.detail, k.status, s.sha AS source_sha, k.rule, k.fidelity
FROM link k
JOIN repo r ON r.id = k.repo_id
JOIN changes s ON s.id = k.source_id
JOIN change b ON b.id = k.backport_id;

CREATE VIEW links AS -- Each change that carries another to a branch, would, or did until reverted
SELECT * FROM all_links WHERE status IN ('landed', 'open', 'reverted');

CREATE VIEW commits AS -- What each release branch gained after its cut
SELECT r.name AS repo, b.branch, b.sha, h.pr, c.author,
       rtrim(substr(c.message, 1, instr(c.message || char(10), char(10)) - 1), char(13)) AS subject,
       c.message, strftime('%Y-%m-%dT%H:%M:%SZ', c.committed_at, 'unixepoch') AS committed_at
FROM branch_commit b
JOIN repo r ON r.id = b.repo_id
JOIN git_commit c ON c.repo_id = b.repo_id AND c.sha = b.sha
LEFT JOIN change h ON h.id = b.change_id
WHERE b.branch IS NOT r.default_branch;

CREATE VIEW unlinked_changes AS -- What landed on a release branch with no known source
SELECT h.repo, b.branch, h.pr, b.sha, h.title,
       strftime('%Y-%m-%dT%H:%M:%SZ', c.committed_at, 'unixepoch') AS committed_at
FROM branch_commit b
CROSS JOIN git_commit c ON c.repo_id = b.repo_id AND c.sha = b.sha
CROSS JOIN changes h ON h.id = b.change_id
WHERE b.unexplained;

CREATE VIEW pull_requests AS -- Each PR that was read
SELECT r.name AS repo, p.number, p.title, p.body, p.author, p.base, p.head, p.state, p.labels,
       p.milestone,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.created_at, 'unixepoch') AS created_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.updated_at, 'unixepoch') AS updated_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.merged_at, 'unixepoch') AS merged_at,
       coalesce(p.merge_sha, l.sha) AS merge_sha, p.url, p.assignees, l.released_in
FROM pull p
JOIN repo r ON r.id = p.repo_id
JOIN change c ON c.repo_id = p.repo_id AND c.pr = p.number
LEFT JOIN landing l ON l.change_id = c.id;

CREATE VIEW cross_references AS -- Each PR, issue or commit that a text names
-- A commit's "(#1)" or "PR-URL:" is a claim only where it made a link.
SELECT r.name AS repo, f.from_pr, f.from_sha, coalesce(f.to_repo, r.name) AS to_repo,
       f.to_number, f.to_sha,
       CASE WHEN f.form IN ('suffix', 'landing') AND f.to_repo IS NULL AND EXISTS (
                SELECT 1 FROM branch_commit b
                JOIN change s ON s.repo_id = b.repo_id AND s.pr = f.to_number
                JOIN link k ON k.repo_id = b.repo_id AND k.source_id = s.id
                           AND k.branch = b.branch AND k.backport_id = b.change_id
                WHERE b.repo_id = f.repo_id AND b.sha = f.from_sha)
            THEN 'backport' ELSE f.kind END AS kind,
       f.found_in, f.excerpt
FROM reference f
JOIN repo r ON r.id = f.repo_id
-- The number that GitHub adds when it merges a PR refers to nothing else.
WHERE NOT EXISTS (SELECT 1 FROM pull p
                  WHERE p.repo_id = f.repo_id AND p.number = f.to_number AND f.to_repo IS NULL
                    AND p.merge_sha = f.from_sha);

CREATE VIEW alerts AS -- Each alert, open or resolved
SELECT a.id, r.name AS repo, a.kind, c.pr, a.branch, a.message,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.opened_at, 'unixepoch') AS opened_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.resolved_at, 'unixepoch') AS resolved_at, a.resolution,
       (SELECT sha FROM changes WHERE id = a.change_id) AS sha
FROM alert a
JOIN repo r ON r.id = a.repo_id
LEFT JOIN change c ON c.id = a.change_id;

CREATE VIEW branches AS -- Each release branch, and the default branch once it is asked for something
SELECT r.name AS repo, b.name, b.status, b.cut_sha, b.head_sha, b.rule,
       strftime('%Y-%m-%dT%H:%M:%SZ', b.cut_at, 'unixepoch') AS cut_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', b.head_at, 'unixepoch') AS head_at, b.flows_into, b.is_default
FROM branch b
JOIN repo r ON r.id = b.repo_id
WHERE NOT b.is_default
   OR EXISTS (SELECT 1 FROM verdict WHERE repo_id = b.repo_id AND branch = b.name AND wanted);

CREATE VIEW releases AS -- Each tag of a tracked branch's own series
SELECT r.name AS repo, e.tag, e.branch, e.sha,
       strftime('%Y-%m-%dT%H:%M:%SZ', e.released_at, 'unixepoch') AS released_at, e.is_final
FROM release e
JOIN repo r ON r.id = e.repo_id;

CREATE VIEW advisories AS -- Each security advisory that the repository has published
SELECT r.name AS repo, a.ghsa_id, a.cve_id, a.summary, a.severity, a.url,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.published_at, 'unixepoch') AS published_at, a.ranges
FROM advisory a
JOIN repo r ON r.id = a.repo_id;

CREATE VIEW advisory_fixes AS -- Each security fix on each branch, under each of its ids
SELECT c.repo, nullif(f.advisory, '') AS advisory, c.pr, c.sha, c.title, f.branch, f.status, f.fixed_in,
       f.affected
FROM fixed_version f
JOIN changes c ON c.id = f.change_id;

CREATE VIEW decision_history AS -- Each decision, in force or not
SELECT c.repo, c.pr, d.branch, d.kind, d.target, d.reason, d.decided_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', d.decided_at, 'unixepoch') AS decided_at, c.sha, d.after_tag,
       d.comment_id, d.forgotten_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', d.forgotten_at, 'unixepoch') AS forgotten_at, d.lapsed_with,
       strftime('%Y-%m-%dT%H:%M:%SZ', d.lapsed_at, 'unixepoch') AS lapsed_at
FROM decision d
JOIN changes c ON c.id = d.change_id;

CREATE VIEW decisions AS -- The decisions that are in force
SELECT repo, pr, branch, kind, target, reason, decided_by, decided_at, sha, after_tag, comment_id
FROM decision_history
WHERE forgotten_at IS NULL AND lapsed_at IS NULL;

CREATE VIEW state_history AS -- Each change of a row's state
SELECT c.repo, c.pr, s.branch, s.old_state, s.new_state,
       strftime('%Y-%m-%dT%H:%M:%SZ', s.changed_at, 'unixepoch') AS changed_at, c.sha
FROM state_change s
JOIN changes c ON c.id = s.change_id;

CREATE VIEW sync_status AS -- How fresh each repository's data is
SELECT r.name AS repo,
       strftime('%Y-%m-%dT%H:%M:%SZ', r.last_success_at, 'unixepoch') AS last_success_at,
       r.analysed_revision IS r.revision AS complete, r.last_error, r.tracked,
       strftime('%Y-%m-%dT%H:%M:%SZ', r.read_since, 'unixepoch') AS since, r.rate_remaining,
       m.size AS mirror_size, m.last_error AS mirror_error
FROM repo r
LEFT JOIN mirror m ON m.repo_id = r.id;

CREATE VIEW suggestions AS -- Each change that an active branch lacks, and nobody asked for or decided on
-- The subqueries on `changes` cost nothing in a query that does not ask for their columns.
SELECT r.name AS repo, b.name AS branch, c.pr,
       (SELECT sha FROM changes WHERE id = c.id) AS sha,
       (SELECT title FROM changes WHERE id = c.id) AS title,
       iif(s.lacking IS NOT NULL AND b.name IN (SELECT value FROM json_each(s.lacking)),
           s.lacking_score, s.score) AS score,
       ltrim(s.reasons
             || coalesce('; ' || iif(v.wanted_by = 'path' OR s.reasons LIKE 'security label%',
                                     NULL, v.wanted_because), '')
             || coalesce('; backported to ' || (
                    SELECT min(branch) FROM verdict
                    WHERE repo_id = r.id AND change_id = c.id AND state = 'done'
                      AND v.wanted_by IS NOT 'gap'), '')
             || iif(b.name IN (SELECT value FROM json_each(s.lacking)),
                    '; the branch lacks what it mends', ''), '; ') AS reasons,
       (SELECT author FROM changes WHERE id = c.id) AS author,
       (SELECT url FROM changes WHERE id = c.id) AS url,
       strftime('%Y-%m-%dT%H:%M:%SZ', l.merged_at, 'unixepoch') AS merged_at,
       v.state IS NOT NULL AS candidate, v.applies, c.id
FROM repo r
CROSS JOIN branch b ON b.repo_id = r.id AND b.status = 'active'
CROSS JOIN change c ON c.repo_id = r.id
CROSS JOIN score s ON s.change_id = c.id
CROSS JOIN landing l ON l.change_id = c.id AND l.role = 'own' AND NOT l.reverted
LEFT JOIN verdict v ON v.repo_id = r.id AND v.change_id = c.id AND v.branch = b.name
WHERE r.tracked AND l.branch <> b.name
  AND NOT EXISTS (SELECT 1 FROM json_each(l.inherited_by) WHERE value = b.name)
  AND (s.skipped IS NULL OR b.name NOT IN (SELECT value FROM json_each(s.skipped)))
  -- What has not reached the default branch is offered only as a candidate.
  AND (v.state = 'candidate' OR v.state IS NULL AND NOT b.only_security AND (
       l.branch = r.default_branch
       OR r.default_branch IN (SELECT value FROM json_each(l.inherited_by))));
