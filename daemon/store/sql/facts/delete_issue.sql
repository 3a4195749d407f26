DELETE FROM issue WHERE repo_id = :repo AND number = :number;
