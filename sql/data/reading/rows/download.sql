copy (select content from read_blob({{ url }})) to {{ path }} (  -- noqa: PRS
    format blob, compression none
)
