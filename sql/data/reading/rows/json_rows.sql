-- One row per record of the JSON files. All of them are sampled, so that no late key is lost.
select * from read_json({{ files }}, union_by_name = true, sample_size = -1)
