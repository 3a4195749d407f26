-- A release holds what came after the one before it, or else after its branch's cut. If that is
-- further back than was read, so is some of the release.
SELECT t.name, e.branch,
       g.committed_at >= r.read_since AND coalesce(
           (SELECT max(released_at) FROM release
            WHERE repo_id = :repo AND branch = e.branch AND is_final AND position < e.position),
           iif(b.is_default, r.read_since, b.cut_at),
           iif(b.name IS NULL, r.read_since, NULL)) >= r.read_since
FROM ref t
JOIN repo r ON r.id = t.repo_id
LEFT JOIN git_commit g ON g.repo_id = :repo AND g.sha = t.sha
LEFT JOIN release e ON e.repo_id = :repo AND e.tag = t.name
LEFT JOIN branch b ON b.repo_id = :repo AND b.name = e.branch
WHERE t.repo_id = :repo AND t.kind = 'tag' AND t.name = :tag;
