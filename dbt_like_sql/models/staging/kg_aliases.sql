with places as (
    -- Of the entities that bear one of a place's names, the best connected is that place.
    select
        given.owner,
        max_by(forms.entity_id, struct(forms.n_edges, forms.entity_id)) as entity_id,
        max(forms.n_edges) as n_edges,
        max_by(forms.alias, struct(forms.n_edges, forms.entity_id)) as own_alias
    from {{ source('given_names') }} as given
    inner join {{ source('kg_name_forms') }} as forms on given.alias = forms.alias
    where given.way = 'place' and forms.way = 'name' and coalesce(forms.type, 'LOC') = 'LOC'
    group by given.owner
),

forms as (
    select alias, entity_id, way, type, n_edges
    from {{ source('kg_name_forms') }}
    union all
    select given.alias, places.entity_id, given.way, 'LOC', places.n_edges
    from {{ source('given_names') }} as given
    inner join places on given.owner = places.owner
    where given.way <> 'user' and given.alias <> places.own_alias
    union all
    select given.alias, entities.entity_id, given.way, entities.type, entities.n_edges
    from {{ source('given_names') }} as given
    inner join (select *, explode(array(iri, name)) as written from {{ ref('kg_entities') }}) as entities
        on given.owner = entities.written
    where given.way = 'user'
),

-- A point doubles the odds. docs/linking.md explains the figures.
scored as (
    select
        alias,
        entity_id,
        max(struct(
            log2(n_edges + 4) + case way
                when 'user' then 100
                when 'place' then 12
                when 'name' then 6
                when 'suffix' then 5
                when 'code' then 3
                when 'qualifier' then 2
                when 'initials' then -1
                when 'part' then -4
            end as points,
            way,
            type
        )) as best
    from forms
    group by alias, entity_id
),

ranked as (
    select
        alias,
        entity_id,
        best.way,
        best.type,
        best.points,
        row_number() over (partition by alias, best.type order by best.points desc, entity_id) as place,
        bool_or(best.way = 'name') over (partition by alias, best.type) as is_taken
    from scored
)

select alias, xxhash64(alias) as alias_hash, xxhash64('new', xxhash64(alias)) | 1 as minted_id, entity_id, way, type, points
from ranked
-- Beside a company called Airbus, Airbus Group is no rival.
where place <= {{ var('max_rivals') }} and not (way = 'suffix' and is_taken)
