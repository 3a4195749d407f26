-- The mirror, and the picks that are tried in it.

-- name: read_mirror_state
SELECT m.repo_id IS NOT NULL, r.has_mirror, r.analysed_revision IS NOT r.revision, m.size
FROM repo r
LEFT JOIN mirror m ON m.repo_id = r.id
WHERE r.id = :repo;

-- name: save_mirror_state
INSERT INTO mirror (repo_id, size, last_error) VALUES (:repo, :size, :error)
ON CONFLICT DO UPDATE SET size = :size, last_error = :error
WHERE (size, last_error) IS NOT (:size, :error);

-- name: stop_using_mirror
UPDATE repo SET has_mirror = 0, revision = revision + 1 WHERE id = :repo AND has_mirror;

-- name: start_using_mirror
DELETE FROM lookup
WHERE repo_id = :repo AND kind IN ('pull-files', 'commit-files', 'pull-commits')
  AND (outcome <> 'found'
       OR EXISTS (SELECT 1 FROM fingerprint WHERE lookup_id = lookup.id AND NOT visible));

UPDATE repo SET has_mirror = 1, revision = revision + 1 WHERE id = :repo;

-- name: forget_mirror
DELETE FROM mirror WHERE repo_id = :repo;
DELETE FROM prerequisite WHERE repo_id = :repo;
UPDATE repo SET revision = revision + 1 WHERE id = :repo;
DELETE FROM lookup WHERE repo_id = :repo AND kind = 'trial-pick';

-- name: read_pull_hashes
SELECT p.head_sha,
       (SELECT sha FROM ref WHERE repo_id = :repo AND kind = 'branch' AND name = p.base),
       iif(p.state = 'merged',
           coalesce(p.merge_sha,
                    (SELECT answer FROM lookup
                     WHERE repo_id = :repo AND kind = 'merge-event' AND subject = :number),
                    (SELECT sha FROM git_commit
                     WHERE repo_id = :repo AND length(parents) = 81
                       AND substr(parents, 42) = p.head_sha
                     ORDER BY committed_at)),
           NULL)
FROM pull p
WHERE p.repo_id = :repo AND p.number = CAST(:number AS INTEGER);

-- name: list_pulls_merged_together
-- GitHub marks the PRs that one push has landed within moments of each other.
SELECT number, heads
FROM (SELECT number,
             group_concat(head_sha, ' ') OVER (ORDER BY merged_at
                                               RANGE BETWEEN 60 PRECEDING AND 60 FOLLOWING
                                               EXCLUDE CURRENT ROW) AS heads
      FROM pull
      WHERE repo_id = :repo AND state = 'merged')
WHERE heads IS NOT NULL;

-- name: query_landed_changes
SELECT c.id, c.pr, c.sha, c.title, c.url, coalesce(l.pick, l.sha) AS pick,
       l.pick IS NULL AS may_be_part, l.branch AS origin, l.position, l.reverted AS is_reverted, v.state
FROM landing l
CROSS JOIN changes c ON c.id = l.change_id
LEFT JOIN verdict v ON v.repo_id = :repo AND v.change_id = l.change_id AND v.branch = :branch
WHERE l.repo_id = :repo AND l.branch <> :branch AND l.role <> 'merge'
  AND (v.blocking OR NOT EXISTS (SELECT 1 FROM json_each(l.inherited_by) WHERE value = :branch))
ORDER BY l.branch IS NOT (SELECT default_branch FROM repo WHERE id = :repo), l.branch, l.position,
         l.merged_at, c.pr;

-- name: list_unexplored_conflicts
-- Of one branch. What blocks comes first, since its alert may be about to open.
WITH unexplored AS (
    SELECT v.branch, b.head_sha, v.change_id, v.blocking, p.basis
    FROM verdict v INDEXED BY verdict_conflicting
    CROSS JOIN branch b ON b.repo_id = :repo AND b.name = v.branch
    LEFT JOIN prerequisite p ON p.repo_id = :repo AND p.change_id = v.change_id AND p.branch = v.branch
    WHERE v.repo_id = :repo AND v.applies = 'conflict' AND b.status = 'active'
      AND p.head_sha IS NOT b.head_sha
)
SELECT branch, head_sha AS head, change_id AS change, basis FROM unexplored
WHERE branch = (SELECT min(branch) FROM unexplored WHERE branch > :after)
ORDER BY blocking DESC, change_id DESC
LIMIT :most;

-- name: save_prerequisites
INSERT OR REPLACE INTO prerequisite (repo_id, change_id, branch, head_sha, changes, basis)
VALUES (:repo, :change, :branch, :head, :changes, :basis);

-- name: keep_prerequisites
UPDATE prerequisite SET head_sha = :head
WHERE repo_id = :repo AND change_id = :change AND branch = :branch;

-- name: void_prerequisites
-- A pick is tried again at the same head when the scope has changed. At another, the basis decides.
DELETE FROM prerequisite AS p
WHERE p.repo_id = :repo AND instr(:version, p.head_sha) = 1
  AND :subject = (SELECT p.branch || ' ' || coalesce(pick, sha) FROM landing
                  WHERE change_id = p.change_id);
