-- What the analysis reads.

-- name: snapshot_refs
SELECT r.kind = 'tag', r.name, coalesce(b.head_sha, r.sha)
FROM ref r
LEFT JOIN branch b ON :at_concluded_heads AND r.kind = 'branch' AND b.repo_id = :repo AND b.name = r.name
WHERE r.repo_id = :repo
ORDER BY r.kind, r.name;

-- name: snapshot_commits
SELECT sha, parents, author, message, committed_at, coalesce(title_key, ''), request_text, advisories
FROM git_commit
WHERE repo_id = :repo
ORDER BY rowid;

-- name: snapshot_pulls
SELECT number, state, title, base, head, head_sha, author, merge_sha, created_at, closed_at,
       merged_at, coalesce(title_key, ''), request_text, advisories
FROM pull
WHERE repo_id = :repo
ORDER BY number;

-- name: snapshot_marks
SELECT pr, kind = 'milestone', name, added_at, removed_at, missed_at
FROM pull_mark
WHERE repo_id = :repo
ORDER BY pr, kind, name;

-- name: snapshot_issue_marks
SELECT number, 0, l.value, marked_at, NULL, NULL FROM issue, json_each(labels) l WHERE repo_id = :repo
UNION ALL
SELECT number, 1, milestone, marked_at, NULL, NULL FROM issue
WHERE repo_id = :repo AND milestone IS NOT NULL;

-- name: snapshot_issues
SELECT number, requested, mentioned, is_declined FROM issue
WHERE repo_id = :repo AND (requested IS NOT NULL OR mentioned IS NOT NULL OR is_declined)
ORDER BY number;

-- name: snapshot_comments
SELECT id, number, author, association, body, created_at, may_write IS NULL, may_write
FROM comment
WHERE repo_id = :repo
ORDER BY id;

-- name: snapshot_references
-- Only a claim or a blame is ever quoted. Those of one text are stored together, in their order there.
SELECT from_pr, from_sha, to_number, to_sha, kind, form, found_in, partial, tentative,
       iif(kind IN ('backport', 'fixes') OR form <> 'plain', excerpt, NULL)
FROM reference
WHERE repo_id = :repo AND to_repo IS NULL
ORDER BY rowid;

-- name: list_advisories
SELECT ghsa_id, cve_id, summary, severity, url, published_at, ranges, fixes, patched, unreadable
FROM advisory
WHERE repo_id = :repo
ORDER BY ghsa_id;

-- name: snapshot_lookups
SELECT id, kind, subject, version, outcome = 'absent', outcome = 'truncated', answer, answer_at,
       saved_at IS NULL
FROM lookup
WHERE repo_id = :repo AND outcome <> 'failing'
ORDER BY kind, subject;

-- name: snapshot_fingerprints
SELECT f.lookup_id, f.path, f.previous_path, f.visible, f.is_new, f.lines, f.places, f.is_deleted
FROM lookup l
JOIN fingerprint f ON f.lookup_id = l.id
WHERE l.repo_id = :repo;

-- name: snapshot_pull_commits
SELECT c.lookup_id, c.sha, c.message, c.is_merge
FROM lookup l
JOIN pull_commit c ON c.lookup_id = l.id
WHERE l.repo_id = :repo
ORDER BY l.kind, l.subject, c.position;

-- name: snapshot_decisions
SELECT c.pr, c.sha, d.id, branch, kind, target, after_tag, reason, decided_by, decided_at
FROM decision d
JOIN change c ON c.id = d.change_id
WHERE d.repo_id = :repo AND forgotten_at IS NULL AND lapsed_at IS NULL
ORDER BY decided_at, d.id;

-- name: snapshot_requests
SELECT c.pr, c.sha, branch, wanted_by, origin, is_candidate, in_force, wanted_at, because
FROM request q
JOIN change c ON c.id = q.change_id
WHERE q.repo_id = :repo
UNION ALL
-- A pushed backport leaves no trace but this once it is forced off its branch.
SELECT c.pr, c.sha, branch, 'dropped', backport_sha, 1, 0, NULL, ''
FROM verdict v
JOIN change c ON c.id = v.change_id
JOIN change k ON k.id = v.backport_id AND k.pr IS NULL
WHERE v.repo_id = :repo AND v.state = 'done';

-- name: snapshot_status
SELECT revision, analysed_revision, analysed_rules, parsed_rules,
       (SELECT count(*) + count(forgotten_at) FROM decision WHERE repo_id = :repo),
       analyse_again_at, github_time,
       EXISTS (SELECT 1 FROM pull INDEXED BY pull_unparsed WHERE repo_id = :repo AND NOT parsed)
FROM repo
WHERE id = :repo;

-- name: snapshot_repo
SELECT name, url, default_branch, policy, github_time, read_since, has_mirror, is_private
FROM repo
WHERE id = :repo;
