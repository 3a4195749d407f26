SELECT name FROM ref WHERE repo_id = :repo AND kind = :kind
UNION
SELECT name FROM branch WHERE repo_id = :repo AND :kind = 'tracked'
UNION
SELECT name FROM pull_mark WHERE repo_id = :repo AND kind = :kind;
