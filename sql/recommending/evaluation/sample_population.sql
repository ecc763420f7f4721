select max(population) as population from {{ sample }}
