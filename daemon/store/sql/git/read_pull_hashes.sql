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
