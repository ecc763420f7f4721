-- After an error, this rolls back.
commit
