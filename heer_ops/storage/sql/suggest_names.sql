with names as (
    select name, lower(name) as lowered, lower(getvariable('name_')) as asked, sum(n_mentions) as n_mentions
    from chunk_entities
    where state <> 'ambiguous'
    group by name
)

select name
from (
    -- A part of a name, such as a surname, is as good as a slip of the pen.
    select *, greatest(jaro_winkler_similarity(lowered, asked), 0.9 * contains(lowered, asked)::integer) as likeness
    from names
)
where likeness >= 0.85
order by likeness + ln(n_mentions) / 100 desc, name
limit 3;
