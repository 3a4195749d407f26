-- What the ranker reads and learns.

-- name: rank_is_due
-- A row if it is.
SELECT 1
FROM repo r
LEFT JOIN ranking k ON k.repo_id = r.id
WHERE r.id = :repo AND r.analysed_revision IS NOT NULL
  AND (k.revision, k.rules) IS NOT (r.analysed_revision, :rules);

-- name: rank_status
SELECT r.analysed_revision AS revision, r.default_branch, r.policy, r.has_mirror, r.new_basis AS basis,
       (k.rules, k.basis) IS (:rules, r.new_basis) AS has_same_basis,
       EXISTS (SELECT 1 FROM landing l LEFT JOIN score s USING (change_id)
               WHERE l.repo_id = r.id AND l.role = 'own' AND coalesce(s.is_stale, 1)) AS has_unscored,
       (SELECT count(*) FROM landing WHERE repo_id = r.id) AS changes, k.changes AS trained_changes,
       (SELECT count(*) FROM link WHERE repo_id = r.id AND backported_at IS NOT NULL) AS links,
       k.links AS trained_links
FROM (SELECT *, json_array(analysed_rules, has_mirror, default_branch, policy,
                           (SELECT json_group_array(name) FROM branch WHERE repo_id = :repo))
                    AS new_basis
      FROM repo) r
LEFT JOIN ranking k ON k.repo_id = r.id
WHERE r.id = :repo;

-- name: rank_branches
SELECT name FROM branch WHERE repo_id = :repo AND NOT is_default ORDER BY rank, name;

-- name: rank_changes
-- In an order that does not depend on when each was stored.
SELECT l.change_id, l.merged_at, l.inherited_by, l.branch, l.branch = r.default_branch,
       coalesce(s.is_stale, 1)
FROM landing l
JOIN repo r ON r.id = l.repo_id
LEFT JOIN score s USING (change_id)
WHERE l.repo_id = :repo AND l.role = 'own'
ORDER BY l.merged_at, l.position, l.sha;

-- name: rank_backports
SELECT source_id, branch, backported_at FROM link
WHERE repo_id = :repo AND status = 'landed' AND backported_at IS NOT NULL;

-- name: rank_requests
SELECT change_id FROM verdict
WHERE state IN ('missing', 'pending', 'likely', 'reverted') AND repo_id = :repo;

-- name: rank_targets
-- Each change, with each change that it says that it fixes, follows up or reverts.
SELECT DISTINCT
    iif(f.from_pr IS NULL,
        (SELECT change_id FROM landing WHERE repo_id = :repo AND sha = f.from_sha),
        (SELECT id FROM change WHERE repo_id = :repo AND pr = f.from_pr)),
    iif(f.to_number IS NULL,
        (SELECT change_id FROM landing
         WHERE repo_id = :repo AND sha BETWEEN f.to_sha AND f.to_sha || 'g'),
        (SELECT id FROM change WHERE repo_id = :repo AND pr = f.to_number))
FROM reference f
WHERE f.repo_id = :repo AND f.kind IN ('fixes', 'followup', 'revert') AND f.to_repo IS NULL
  -- A PR's own commits are fetched only for some.
  AND (f.from_pr IS NULL OR f.from_sha IS NULL);

-- name: rank_text
-- A PR with no description has its commit's.
SELECT coalesce(p.title, substr(g.message, 1, instr(g.message || char(10), char(10)) - 1), ''),
       substr(coalesce(p.body, substr(g.message, instr(g.message || char(10), char(10)))), 1, 3000),
       coalesce(p.author, g.author), p.head, p.labels,
       (SELECT group_concat(i.labels)
        FROM reference f
        CROSS JOIN issue i ON i.repo_id = f.repo_id AND i.number = f.to_number
        WHERE f.repo_id = c.repo_id AND f.from_pr = c.pr AND f.kind = 'fixes' AND f.to_repo IS NULL)
FROM change c
LEFT JOIN landing l ON l.change_id = c.id
LEFT JOIN pull p ON p.repo_id = c.repo_id AND p.number = c.pr
LEFT JOIN git_commit g ON g.repo_id = c.repo_id AND g.sha = l.sha
WHERE c.id = :change;

-- name: rank_patch
SELECT f.path, iif(f.visible, f.lines, NULL), f.is_new
FROM change c
JOIN landing l ON l.change_id = c.id
JOIN fingerprint f ON f.lookup_id = coalesce(
    (SELECT id FROM lookup WHERE repo_id = c.repo_id AND kind = 'pull-files' AND subject = '' || c.pr),
    (SELECT id FROM lookup WHERE repo_id = c.repo_id AND kind = 'commit-files' AND subject = l.sha))
WHERE c.id = :change
ORDER BY f.path;

-- name: rank_paths
SELECT f.path, coalesce(f.previous_path, f.path)
FROM change c
JOIN lookup u ON u.repo_id = c.repo_id AND u.outcome = 'found'
  AND u.kind = iif(c.pr, 'pull-files', 'commit-files') AND u.subject = coalesce('' || c.pr, c.sha)
JOIN fingerprint f ON f.lookup_id = u.id
WHERE c.id = :change;

-- name: rank_weights
SELECT feature, weight, examples, backported FROM feature_weight WHERE repo_id = :repo;

-- name: rank_save_weight
INSERT INTO feature_weight (repo_id, feature, weight, examples, backported)
VALUES (:repo, :feature, :weight, :examples, :backported);

-- name: rank_save_training
INSERT OR REPLACE INTO ranking (repo_id, rules, basis, changes, links, examples, backported, tested,
                                tested_backported, top, top_backported, average_precision)
VALUES (:repo, :rules, :basis, :changes, :links, :examples, :backported, :tested,
        :tested_backported, :top, :top_backported, iif(:tested, round(:average_precision, 2), NULL));
DELETE FROM feature_weight WHERE repo_id = :repo;

-- name: rank_save_score
-- The change may have gone since it was read.
INSERT OR REPLACE INTO score (change_id, score, reasons, lacking, lacking_score, skipped)
SELECT id, round(:score, 4), :reasons, :lacking,
       iif(:lacking IS NULL, NULL, round(:lacking_score, 4)), :skipped
FROM change WHERE id = :change;

-- name: rank_set_ranked
UPDATE ranking SET revision = :revision WHERE repo_id = :repo;
