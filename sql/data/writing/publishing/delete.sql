-- DuckDB 1.5 loads a unique index only to insert. Until then, deleted keys would stay taken.
insert into {{ target }} select * from {{ target }} where false;
delete from {{ target }};
