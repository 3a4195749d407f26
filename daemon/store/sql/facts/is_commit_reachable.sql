WITH RECURSIVE ancestor (sha) AS (
    SELECT sha FROM ref WHERE repo_id = :repo AND kind = 'branch'
    UNION
    SELECT parent.value
    FROM ancestor
    JOIN git_commit c ON c.repo_id = :repo AND c.sha = ancestor.sha
    JOIN json_each('["' || replace(c.parents, ' ', '","') || '"]') parent)
SELECT 1 FROM ancestor WHERE sha = :sha LIMIT 1;
