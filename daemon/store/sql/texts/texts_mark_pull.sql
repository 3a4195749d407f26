UPDATE pull SET parsed = 1, title_key = :title_key, request_text = :request_text WHERE rowid = :row;
