UPDATE pull SET updated_at = :updated_at WHERE repo_id = :repo AND number = :number;
