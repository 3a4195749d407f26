SELECT updated_at, (labels, milestone) IS NOT (:labels, :milestone)
FROM pull WHERE repo_id = :repo AND number = :number;
