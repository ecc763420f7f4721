copy (select content from read_blob({{ url }})) to {{ path }} (format blob, compression none)  -- noqa: PRS
