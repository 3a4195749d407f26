SELECT name, sha, coalesce(tag_sha, sha),
       kind = 'branch' AND EXISTS (SELECT 1 FROM branch b
                                   WHERE b.repo_id = :repo AND b.name = ref.name)
FROM ref WHERE repo_id = :repo AND kind = :kind;
