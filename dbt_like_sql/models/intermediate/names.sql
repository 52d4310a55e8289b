with spellings as (
    select name_id, name_hash, core_hash, type, name, bool_and(is_surname) as is_surname, count(*) as n_mentions
    from {{ source('mention_names') }}
    group by name_id, name_hash, core_hash, type, name
),

names as (
    select
        name_id,
        name_hash,
        core_hash,
        type,
        bool_and(is_surname) as is_surname,
        sum(n_mentions) as n_mentions,
        -- The commonest spelling, but mixed case over lower case and capitals.
        max_by(name, struct(name not in (lower(name), upper(name)), n_mentions, name)) as name
    from spellings
    group by name_id, name_hash, core_hash, type
),

lookups as (
    select name_id, type, is_surname, name like '% %' as has_several_words, n_mentions, alias_hash, alias_hash <> core_hash as is_whole
    from names
    lateral view explode(array_distinct(array(name_hash, core_hash))) as alias_hash
),

matches as (
    select
        lookups.name_id,
        aliases.entity_id,
        aliases.points + if(lookups.is_whole, 4, 0) as points,
        -- How often the chunk's news calls the entity by its own name.
        sum(if(aliases.way = 'name', lookups.n_mentions, 0)) over (partition by aliases.entity_id) as n_in_full,
        aliases.way in ('initials', 'part') or (lookups.is_surname and aliases.way = 'qualifier') as is_guess,
        aliases.way in ('initials', 'part', 'qualifier') as is_loose,
        case
            when aliases.way = 'user' or aliases.type = lookups.type or not {{ var('use_types') }} then 'same'
            when aliases.type is null then 'unknown'
            -- A company may share one word with a song by chance, but seldom several.
            when aliases.type = 'OTHER' and aliases.way = 'name' and lookups.has_several_words then 'clash'
            -- Taggers often take a famous surname for a company. Half a point is about 20 edges.
            when aliases.type = 'PER' and aliases.way = 'part' and aliases.points > 0.5 then 'clash'
            when aliases.type = 'OTHER' or aliases.way = 'part' then 'apart'
            -- The EU is a country to one KG and an organisation to another.
            when aliases.way = 'initials' and lookups.type <> 'PER' then 'same'
            -- Countries play football, and taggers take Morgan Stanley for a person.
            when 'PER' not in (aliases.type, lookups.type) then 'near'
            when aliases.way in ('name', 'suffix', 'place') then if(lookups.is_surname, 'clash', 'near')
            else 'apart'
        end as fit
    from lookups
    inner join {{ ref('kg_aliases') }} as aliases on lookups.alias_hash = aliases.alias_hash
),

candidates as (
    select
        name_id,
        entity_id,
        max(
            points
            + case fit when 'same' then 0 when 'unknown' then -2 when 'near' then -6 else -8 end
            + if(is_guess and n_in_full > 0, least(3 + log2(n_in_full), 6), 0)
        ) as points,
        bool_and(is_guess or fit = 'clash') as is_guess,
        bool_and(is_loose) as is_loose,
        bool_or(not is_guess and fit in ('same', 'unknown')) as is_named
    from matches
    where fit <> 'apart'
    group by name_id, entity_id
),

contests as (
    select
        name_id,
        bool_or(is_named) as is_in_kg,
        sort_array(collect_list(struct(points, entity_id, is_guess, is_loose)), false) as rivals
    from candidates
    group by name_id
),

judged as (
    select
        names.*,
        coalesce(contests.is_in_kg, false) as is_in_kg,
        get(rivals, 0) as best,
        get(rivals, 0).points - coalesce(get(rivals, 1).points, -100) as lead,
        slice(rivals, 1, {{ var('max_rivals') }}) as rivals
    from names
    left join contests on names.name_id = contests.name_id
),

settled as (
    select
        *,
        -- A guess needs a prominent entity, and no surname is settled by that alone.
        lead >= {{ var('winning_lead') }}
            and (not best.is_guess or (best.points >= {{ var('sure_guess') }} and not is_surname)) as is_settled
    from judged
)

select
    name_id,
    name,
    type,
    is_in_kg,
    case
        when is_settled then 'known'
        when best is not null or is_surname then 'ambiguous'
        else 'new'
    end as state,
    if(is_settled, best.entity_id, xxhash64('new', core_hash) | 1) as entity_id,
    coalesce(is_settled and best.is_loose, false) as is_loose,
    if(is_settled, null, rivals) as rivals
from settled
