with ends as (
    select head as iri, head_name as name from {{ source('kg_triples') }}
    union
    select tail as iri, tail_name as name from {{ source('kg_triples') }}
    where kind in ('edge', 'redirect', 'disambiguation')
),

labels as (
    select
        head as iri,
        -- A label that repeats the id comes first, then a main label, then an alternative one.
        min_by(tail, struct(tail <> head_name, not relation rlike '([#/]|^|:|pref)[lL]abel$', tail)) as label
    from {{ source('kg_triples') }}
    where kind = 'label'
    group by head
),

named as (
    select
        ends.iri,
        coalesce(labels.label, ends.name) as name,
        if(ends.iri like '%://%', substring_index(ends.iri, '/', 3), '') as publisher
    from ends
    left join labels on ends.iri = labels.iri
),

counted as (
    select
        iri,
        name,
        -- Files are merged by name, unless one publisher gives that name to two things.
        size(collect_set(publisher) over namesakes) < count(*) over namesakes as has_namesake
    from named
    window namesakes as (partition by name)
)

select
    iri,
    name,
    -- An entity's id is odd and a word's is even.
    xxhash64('known', if(has_namesake, iri, name)) | 1 as entity_id
from counted
