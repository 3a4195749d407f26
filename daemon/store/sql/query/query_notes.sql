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
       (SELECT labels FROM pull WHERE repo_id = :repo AND number = c.pr), c.branch, NULL AS kind
FROM changes c
WHERE c.id IN (SELECT id FROM entry
               WHERE (arrival_id, id) NOT IN (SELECT arrival_id, id FROM undone)
                 AND arrival_id NOT IN (SELECT revert_id FROM undone)
                 AND NOT iif(id = arrival_id, id IN lacked, is_reverted AND :tag IS NULL))
ORDER BY c.merged_at, c.pr, c.sha;
