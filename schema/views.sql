-- The public views. They are dropped and made again after each migration, so a change here needs
-- a new migration, if only an empty one. A released view or column is never removed or renamed.

CREATE VIEW backports AS -- Each PR that is or was wanted on a branch, or that has a link to it
SELECT r.name AS repo, v.pr, p.title, p.author, p.url,
       strftime('%Y-%m-%dT%H:%M:%SZ', l.merged_at, 'unixepoch') AS merged_at,
       v.branch, v.state, v.blocking AND r.tracked AS blocking, v.wanted_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', v.wanted_at, 'unixepoch') AS wanted_at,
       v.evidence, v.partial, v.backport_pr, v.backport_sha,
       strftime('%Y-%m-%dT%H:%M:%SZ', v.backported_at, 'unixepoch') AS backported_at,
       v.released_in, v.wanted_because, v.note,
       r.tracked AND b.status = 'active' AS active
FROM verdict v
JOIN repo r ON r.id = v.repo_id
JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch
JOIN pull p ON p.repo_id = v.repo_id AND p.number = v.pr
LEFT JOIN landing l ON l.repo_id = v.repo_id AND l.pr = v.pr;

CREATE VIEW missing_backports AS -- What an active branch should have, and nothing carries
SELECT * FROM backports WHERE state = 'missing' AND active;

CREATE VIEW links AS -- Each change that carries a PR to a branch, would, or did until reverted
SELECT r.name AS repo, k.source_pr, k.branch, k.backport_pr, k.backport_sha, k.evidence,
       k.partial, k.detail, k.status
FROM link k
JOIN repo r ON r.id = k.repo_id
WHERE k.status IN ('landed', 'open', 'reverted');

CREATE VIEW commits AS -- What each release branch gained after its cut
SELECT r.name AS repo, b.branch, b.sha, b.pr, c.author,
       rtrim(substr(c.message, 1, instr(c.message || char(10), char(10)) - 1), char(13)) AS subject,
       c.message, strftime('%Y-%m-%dT%H:%M:%SZ', c.committed_at, 'unixepoch') AS committed_at
FROM branch_commit b
JOIN repo r ON r.id = b.repo_id
JOIN git_commit c ON c.repo_id = b.repo_id AND c.sha = b.sha;

CREATE VIEW unlinked_changes AS -- What landed on a release branch with no known source
SELECT r.name AS repo, b.branch, b.pr, b.sha,
       coalesce(p.title, rtrim(substr(c.message, 1, instr(c.message || char(10), char(10)) - 1),
                               char(13))) AS title,
       strftime('%Y-%m-%dT%H:%M:%SZ', c.committed_at, 'unixepoch') AS committed_at
FROM branch_commit b
JOIN repo r ON r.id = b.repo_id
JOIN git_commit c ON c.repo_id = b.repo_id AND c.sha = b.sha
LEFT JOIN pull p ON p.repo_id = b.repo_id AND p.number = b.pr
WHERE b.unexplained;

CREATE VIEW pull_requests AS -- Each PR that was read
SELECT r.name AS repo, p.number, p.title, p.body, p.author, p.base, p.head, p.state, p.labels,
       p.milestone,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.created_at, 'unixepoch') AS created_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.updated_at, 'unixepoch') AS updated_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', p.merged_at, 'unixepoch') AS merged_at,
       coalesce(p.merge_sha, l.sha) AS merge_sha, p.url
FROM pull p
JOIN repo r ON r.id = p.repo_id
LEFT JOIN landing l ON l.repo_id = p.repo_id AND l.pr = p.number;

CREATE VIEW cross_references AS -- Each PR, issue or commit that a text names
-- A commit's "(#1)" or "PR-URL:" is a claim only where it made a link.
SELECT r.name AS repo, f.from_pr, f.from_sha, coalesce(f.to_repo, r.name) AS to_repo,
       f.to_number, f.to_sha,
       CASE WHEN f.form IN ('suffix', 'landing') AND f.to_repo IS NULL AND EXISTS (
                SELECT 1 FROM branch_commit b
                JOIN link k ON k.repo_id = b.repo_id AND k.source_pr = f.to_number
                           AND k.branch = b.branch AND k.carrier = coalesce('' || b.pr, b.sha)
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
SELECT a.id, r.name AS repo, a.kind, a.pr, a.branch, a.message,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.opened_at, 'unixepoch') AS opened_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', a.resolved_at, 'unixepoch') AS resolved_at, a.resolution
FROM alert a
JOIN repo r ON r.id = a.repo_id;

CREATE VIEW branches AS -- Each release branch that is or was tracked
SELECT r.name AS repo, b.name, b.status, b.cut_sha, b.head_sha, b.rule,
       strftime('%Y-%m-%dT%H:%M:%SZ', b.cut_at, 'unixepoch') AS cut_at,
       strftime('%Y-%m-%dT%H:%M:%SZ', b.head_at, 'unixepoch') AS head_at
FROM branch b
JOIN repo r ON r.id = b.repo_id;

CREATE VIEW decisions AS -- The decisions that are in force
SELECT r.name AS repo, d.pr, d.branch, d.kind, d.target, d.reason, d.decided_by,
       strftime('%Y-%m-%dT%H:%M:%SZ', d.decided_at, 'unixepoch') AS decided_at
FROM decision d
JOIN repo r ON r.id = d.repo_id
WHERE d.forgotten_at IS NULL;

CREATE VIEW state_history AS -- Each change of a row's state
SELECT r.name AS repo, s.pr, s.branch, s.old_state, s.new_state,
       strftime('%Y-%m-%dT%H:%M:%SZ', s.changed_at, 'unixepoch') AS changed_at
FROM state_change s
JOIN repo r ON r.id = s.repo_id;

CREATE VIEW sync_status AS -- How fresh each repository's data is
SELECT r.name AS repo,
       strftime('%Y-%m-%dT%H:%M:%SZ', r.last_success_at, 'unixepoch') AS last_success_at,
       r.judged_revision IS r.revision AS complete, r.last_error, r.tracked,
       strftime('%Y-%m-%dT%H:%M:%SZ', r.horizon, 'unixepoch') AS since, r.rate_remaining
FROM repo r;
