DELETE FROM landing WHERE change_id = :change_id;
