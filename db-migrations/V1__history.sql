-- The history. Users query the tables and views of the default schema; docs/sql.md introduces them.
create schema packed;
comment on schema packed is 'Reports as arrays, a row for each. Query the views of the default schema instead.';
create schema ingest;
comment on schema ingest is 'The service''s positions in Kafka.';

-- Comments on a table or view, and on its columns in pairs of name and comment. Dropped at the end.
create procedure packed.describe(relation regclass, purpose text, variadic pairs text[] default '{}')
language plpgsql as $$
declare
    common text[] := array[
        'run_id', 'The run.',
        'cycle_no', 'The cycle: counts a run''s cycles from 1, in the order of completion, without holes.',
        'event_no', 'The event''s place in its run, counted across all tables of observed events.',
        'micros', 'The stream''s time, in microseconds since the run began.',
        'at', 'The wall time, if the source said when the run began.',
        'worker', 'Our worker thread, from 0. How the work is shared varies with scheduling.',
        'partial', 'Whether the run''s input was incomplete, and so is this figure.'];
begin
    execute format('comment on %s %s is %L',
        (select case relkind when 'v' then 'view' else 'table' end from pg_class where oid = relation), relation, purpose);
    pairs := common || pairs;
    for i in 1 .. cardinality(pairs) by 2 loop
        if i > cardinality(common) or exists (select from pg_attribute where attrelid = relation and attname = pairs[i]) then
            execute format('comment on column %s.%I is %L', relation, pairs[i], pairs[i + 1]);
        end if;
    end loop;
end $$;

---- Runs and cycles

create table runs (
    run_id uuid primary key,
    name text not null,
    source text,
    labels jsonb not null,
    state text not null,
    error text,
    partial boolean not null,
    created_at timestamptz not null,
    started_at timestamptz,
    seen_at timestamptz not null,
    frames bigint not null,
    events bigint not null,
    cycles bigint not null,
    last_marking_no bigint,
    live_bytes bigint,
    first_micros bigint,
    last_micros bigint not null,
    collections bigint not null,
    pause_millis float8 not null,
    observations bigint not null
);
create index on runs using hash (name);
create index on runs (created_at, run_id);
create index on runs using gin (labels jsonb_path_ops);
call packed.describe('runs', 'One lifetime of an observed JVM, or one import.',
    'name', 'Several runs may share it.',
    'source', 'agent, exact, dump, recording or gc-log.',
    'labels', 'The user''s labels, such as version or pod.',
    'state', 'running, silent (no frame for a minute, and no end), importing, ended or failed.',
    'error', 'Why the run failed, or else why its latest corrupt frame was skipped.',
    'partial', 'Whether the input was incomplete. The notices table says how.',
    'created_at', 'When the service first saw the run.',
    'started_at', 'The wall time at which the stream''s clock read zero, if the source said.',
    'seen_at', 'When the service last worked on the run.',
    'frames', 'Frames processed, or found missing.',
    'events', 'Events processed.',
    'cycles', 'Cycles stored, which is also the latest cycle_no.',
    'last_marking_no', 'The cycle_no of the latest mark or full cycle.',
    'live_bytes', 'Live bytes at that cycle.',
    'first_micros', 'The stream''s time at the first measurement, in microseconds.',
    'last_micros', 'The stream''s time at the latest measurement, in microseconds.',
    'collections', 'Collections of the observed JVM.',
    'pause_millis', 'The sum of their pauses, in milliseconds.',
    'observations', 'The latest event_no.');

create table cycles (
    run_id uuid not null references runs on delete cascade,
    cycle_no bigint not null,
    kind text not null,
    cause text not null,
    start_micros bigint not null,
    end_micros bigint not null,
    ended_at timestamptz,
    millis float8 not null,
    jvm_collection_id bigint,
    objects bigint not null,
    bytes bigint not null,
    live_objects bigint,
    live_bytes bigint,
    predicted_surviving_bytes bigint,
    surviving_bytes bigint,
    during_marking boolean not null,
    detailed boolean not null,
    partial boolean not null,
    primary key (run_id, cycle_no)
);
create index on cycles (run_id, cycle_no) where kind in ('mark', 'full');
create index on cycles (run_id, kind, cycle_no) where kind in ('mixed', 'full');
create index on cycles (run_id, end_micros);
call packed.describe('cycles', 'One cycle of our collector, not of the observed JVM.',
    'kind', 'young, mixed, mark or full.',
    'cause', 'eden-full, jvm-collection, occupancy, interval, walk, dump, heap-exhausted, requested or end-of-run.',
    'start_micros', 'The stream''s time at its start, in microseconds; for a marking, that of its snapshot.',
    'end_micros', 'The stream''s time at its end, in microseconds.',
    'ended_at', 'The wall time of end_micros, if the source said when the run began.',
    'millis', 'Our own time, in milliseconds. Never a pause of the observed JVM.',
    'jvm_collection_id', 'The id in jvm_collections that a young cycle followed.',
    'objects', 'Objects in the shadow heap, reachable or not.',
    'bytes', 'Their bytes.',
    'live_objects', 'Reachable objects. Only mark and full cycles know them.',
    'live_bytes', 'Their bytes.',
    'predicted_surviving_bytes', 'What the predictor expected to survive of eden.',
    'surviving_bytes', 'What did survive of eden. evacuation_stats.basis says whether it is an estimate.',
    'during_marking', 'Whether this young cycle ran in the midst of a marking.',
    'detailed', 'Whether the cycle''s per-worker and per-age figures were kept.');

---- Whole cycle reports, and the views that unpack them

-- A column for each component of CycleReport, as the service's Layout names them. A list is a set of parallel arrays.
create table packed.cycle_reports (
    run_id uuid not null references runs on delete cascade,
    cycle_no bigint not null, kind text, cause text, start_micros bigint, end_micros bigint,
    jvm_collection_id bigint, during_marking boolean,

    heap_objects bigint, heap_bytes bigint, heap_live_objects bigint, heap_live_bytes bigint,
    heap_region_bytes bigint, heap_regions int,

    marking_soft_bytes bigint, marking_finalizable_bytes bigint, marking_missed_objects bigint,
    marking_missed_bytes bigint, marking_jvm_live_bytes bigint, marking_young_cycles int, marking_overflows int,
    marking_aborted_markings int, marking_freed_regions int, marking_candidate_regions int,
    marking_live_cards bigint, marking_dropped_cards bigint,

    evacuation_basis text, evacuation_old_regions int, evacuation_moved_objects bigint,
    evacuation_moved_bytes bigint, evacuation_eden_bytes bigint, evacuation_predicted_surviving_bytes bigint,
    evacuation_surviving_bytes bigint, evacuation_copied_bytes bigint, evacuation_promoted_bytes bigint,
    evacuation_bytes_by_age bigint[],

    policy_capacity_bytes bigint, policy_young_target_bytes bigint, policy_jvm_young_bytes bigint,
    policy_predicted_pause_millis float8, policy_tenuring_threshold int, policy_marking_threshold_bytes bigint,

    phases_name text[], phases_depth int[], phases_millis float8[], phases_run_count bigint[],
    phases_run_mean_millis float8[], phases_run_deviation_millis float8[], phases_run_max_millis float8[],

    workers_phase text[], workers_worker int[], workers_millis float8[], workers_termination_millis float8[],
    workers_objects_scanned bigint[], workers_references_reached bigint[], workers_regions_claimed bigint[],
    workers_local_pushes bigint[], workers_local_pops bigint[], workers_local_peak_depth bigint[],
    workers_shared_pushes bigint[], workers_shared_pops bigint[], workers_shared_peak_depth bigint[],
    workers_steal_attempts bigint[], workers_steals bigint[], workers_buffers_drained bigint[],
    workers_steps_finished bigint[], workers_steps_quota_used bigint[], workers_steps_buffers_waiting bigint[],
    workers_steps_overflowed bigint[], workers_steps_yielded bigint[], workers_steps_aborted bigint[],

    roots_use text[], roots_kind text[], roots_worker int[], roots_count bigint[], roots_cleared bigint[],
    roots_millis float8[],

    references_type text[], references_discovered bigint[], references_cleared bigint[],
    references_enqueued bigint[], references_balance_millis float8[], references_work json[],

    cards_pass text[], cards_scope text[], cards_worker int[], cards_chunks bigint[], cards_dirty_cards bigint[],
    cards_clean_cards bigint[], cards_longest_dirty_run bigint[], cards_longest_clean_run bigint[],
    cards_alternations bigint[], cards_objects_scanned bigint[], cards_spreads json[],

    card_sources_class_name text[], card_sources_field text[], card_sources_cards bigint[],

    -- The used and previous bytes of regions, and the objects and bytes of classes, are stored less the live figure.
    -- A region's start is stored less its index times the region size; indexes and class numbers less their place from 1.
    -- So most of each array is one number, which compresses to nothing.
    regions_index int[], regions_start bigint[], regions_type text[], regions_capacity_bytes bigint[],
    regions_used_bytes bigint[], regions_previous_live_bytes bigint[], regions_live_bytes bigint[],
    regions_efficiency float8[], regions_remembered_cards int[], regions_code_roots int[],

    classes_name int[], classes_live_objects bigint[], classes_live_bytes bigint[], classes_objects bigint[],
    classes_bytes bigint[],

    predictions_group text[], predictions_age int[], predictions_samples bigint[], predictions_last_rate float8[],
    predictions_mean float8[], predictions_deviation float8[], predictions_prediction float8[],
    predictions_running_sum float8[],

    primary key (run_id, cycle_no)
);
create index on packed.cycle_reports (run_id, cycle_no) where predictions_age is not null;
call packed.describe('packed.cycle_reports', 'A whole cycle report.');

create table packed.class_names (
    run_id uuid not null references runs on delete cascade,
    number int not null,
    name text not null,
    primary key (run_id, number)
);
call packed.describe('packed.class_names', 'The names that cycle_reports.classes_name refers to.');

create view heap_layouts as
select run_id, cycle_no, heap_region_bytes as region_bytes, heap_regions as regions from packed.cycle_reports;
call packed.describe('heap_layouts', 'How the shadow heap was cut into regions at a cycle.',
    'region_bytes', 'One region''s size.',
    'regions', 'The number of regions.');

create view marking_stats as
select
    run_id, cycle_no, marking_soft_bytes as soft_bytes, marking_finalizable_bytes as finalizable_bytes,
    marking_missed_objects as missed_objects, marking_missed_bytes as missed_bytes,
    marking_jvm_live_bytes as jvm_live_bytes, marking_young_cycles as young_cycles, marking_overflows as overflows,
    marking_aborted_markings as aborted_markings, marking_freed_regions as freed_regions,
    marking_candidate_regions as candidate_regions, marking_live_cards as live_cards,
    marking_dropped_cards as dropped_cards
from packed.cycle_reports
where marking_soft_bytes is not null;
call packed.describe('marking_stats', 'What a mark or full cycle found and did, beyond its totals.',
    'soft_bytes', 'Bytes that are live only through soft references.',
    'finalizable_bytes', 'Bytes that are live only until finalized.',
    'missed_objects', 'Unreachable objects that the agent has not yet forgotten; in a dump, all garbage.',
    'missed_bytes', 'Their bytes.',
    'jvm_live_bytes', 'The observed JVM''s own figure at the end of the walk.',
    'young_cycles', 'Young cycles that ran in its midst.',
    'overflows', 'How often the shared stack filled and marking restarted.',
    'aborted_markings', 'Markings that this full cycle cut short.',
    'freed_regions', 'Regions that were wholly dead.',
    'candidate_regions', 'Old regions ranked for mixed cycles.',
    'live_cards', 'Cards that live objects cover.',
    'dropped_cards', 'Dirty cards that no live object covered.');

create view evacuation_stats as
select
    run_id, cycle_no, evacuation_basis as basis, evacuation_old_regions as old_regions,
    evacuation_moved_objects as moved_objects, evacuation_moved_bytes as moved_bytes,
    evacuation_eden_bytes as eden_bytes, evacuation_predicted_surviving_bytes as predicted_surviving_bytes,
    evacuation_surviving_bytes as surviving_bytes, evacuation_copied_bytes as copied_bytes,
    evacuation_promoted_bytes as promoted_bytes, evacuation_bytes_by_age as bytes_by_age
from packed.cycle_reports
where evacuation_basis is not null;
call packed.describe('evacuation_stats', 'The collection of our young generation, and of any old regions with it.',
    'basis', 'Where the figures from eden_bytes on come from: objects (exact), samples (an estimate), jvm or none.',
    'old_regions', 'Old regions collected.',
    'moved_objects', 'Objects of the shadow heap that were copied.',
    'moved_bytes', 'Their bytes.',
    'eden_bytes', 'Eden''s bytes before the cycle.',
    'predicted_surviving_bytes', 'What the predictor expected to survive of eden, before this cycle fed it.',
    'surviving_bytes', 'What did survive of eden.',
    'copied_bytes', 'Survivors of eden, survivor and old regions together.',
    'promoted_bytes', 'Bytes that became old.',
    'bytes_by_age', 'The age table afterwards: element n holds age n. Only for detailed cycles.');

create view policy_states as
select
    run_id, cycle_no, policy_capacity_bytes as capacity_bytes, policy_young_target_bytes as young_target_bytes,
    policy_jvm_young_bytes as jvm_young_bytes, policy_predicted_pause_millis as predicted_pause_millis,
    policy_tenuring_threshold as tenuring_threshold, policy_marking_threshold_bytes as marking_threshold_bytes
from packed.cycle_reports;
call packed.describe('policy_states', 'What our policy chose for the time after a cycle.',
    'capacity_bytes', 'The modelled heap''s size.',
    'young_target_bytes', 'The young size that the policy would choose.',
    'jvm_young_bytes', 'The young size that the observed JVM had at the collection followed.',
    'predicted_pause_millis', 'The predicted pause for young_target_bytes, in milliseconds.',
    'tenuring_threshold', 'The age at which objects are promoted.',
    'marking_threshold_bytes', 'The old occupancy that starts a marking.');

create view cycle_phases as
select run_id, cycle_no, item.*
from packed.cycle_reports
cross join unnest(
    phases_name, phases_depth, phases_millis, phases_run_count, phases_run_mean_millis, phases_run_deviation_millis,
    phases_run_max_millis
) as item (
    phase, depth, millis, run_count, run_mean_millis, run_deviation_millis, run_max_millis
);
call packed.describe('cycle_phases', 'One phase of a cycle. The times are ours, and never the observed JVM''s pauses.',
    'phase', 'The path from its top-level phase, as in remark/references.',
    'depth', '0 for a top-level phase. Only those add up to the cycle''s time.',
    'millis', 'Milliseconds.',
    'run_count', 'How often the phase has run in this run so far.',
    'run_mean_millis', 'Its mean so far, in milliseconds.',
    'run_deviation_millis', 'Its standard deviation so far, in milliseconds.',
    'run_max_millis', 'Its maximum so far, in milliseconds.');

create view worker_stats as
select run_id, cycle_no, item.*
from packed.cycle_reports
cross join unnest(
    workers_phase, workers_worker, workers_millis, workers_termination_millis, workers_objects_scanned,
    workers_references_reached, workers_regions_claimed, workers_local_pushes, workers_local_pops,
    workers_local_peak_depth, workers_shared_pushes, workers_shared_pops, workers_shared_peak_depth,
    workers_steal_attempts, workers_steals, workers_buffers_drained, workers_steps_finished,
    workers_steps_quota_used, workers_steps_buffers_waiting, workers_steps_overflowed, workers_steps_yielded,
    workers_steps_aborted
) as item (
    phase, worker, millis, termination_millis, objects_scanned, references_reached, regions_claimed, local_pushes,
    local_pops, local_peak_depth, shared_pushes, shared_pops, shared_peak_depth, steal_attempts, steals,
    buffers_drained, steps_finished, steps_quota_used, steps_buffers_waiting, steps_overflowed, steps_yielded,
    steps_aborted
);
call packed.describe('worker_stats', 'One worker''s tracing in one phase.',
    'phase', 'concurrent-mark (with the root-region scan), remark, evacuate or aborted-mark.',
    'millis', 'Milliseconds at work.',
    'termination_millis', 'Milliseconds spent agreeing that no work is left.',
    'objects_scanned', 'Objects whose references it read.',
    'references_reached', 'References that it followed.',
    'regions_claimed', 'Regions claimed by advancing the global finger.',
    'local_pushes', 'Entries put on its own queue: pages of 256 objects, and slices of long arrays.',
    'local_pops', 'Entries taken from its own queue.',
    'local_peak_depth', 'The most entries on its own queue.',
    'shared_pushes', 'Entries spilled to the shared stack.',
    'shared_pops', 'Entries taken from the shared stack.',
    'shared_peak_depth', 'The most entries that it saw on the shared stack.',
    'steal_attempts', 'Tries at another worker''s queue.',
    'steals', 'Tries that got work.',
    'buffers_drained', 'Buffers of the snapshot barrier that it processed.',
    'steps_finished', 'Steps that ran out of work.',
    'steps_quota_used', 'Steps that ran out of time.',
    'steps_buffers_waiting', 'Steps ended to drain barrier buffers.',
    'steps_overflowed', 'Steps ended by a full shared stack.',
    'steps_yielded', 'Steps ended for a young cycle.',
    'steps_aborted', 'Steps ended by an abort.');

create view root_stats as
select run_id, cycle_no, item.*
from packed.cycle_reports
cross join unnest(
    roots_use, roots_kind, roots_worker, roots_count, roots_cleared, roots_millis
) as item (
    use, kind, worker, count, cleared, millis
);
call packed.describe('root_stats', 'One worker''s share of one kind of root.',
    'use', 'mark (strong roots), clear (weak roots of dead objects) or evacuate.',
    'kind', 'Why the JVM holds the objects, such as thread-stack or jni-global.',
    'count', 'Roots visited.',
    'cleared', 'Roots removed; for walks and dumps, that would be.',
    'millis', 'Milliseconds.');

create view reference_stats as
select run_id, cycle_no, item.*
from packed.cycle_reports
cross join unnest(
    references_type, references_discovered, references_cleared, references_enqueued, references_balance_millis,
    references_work::jsonb[]
) as item (
    type, discovered, cleared, enqueued, balance_millis, work
);
call packed.describe('reference_stats', 'One type of reference in one cycle. For walks and dumps, these say what we would clear.',
    'type', 'soft, weak, final or phantom.',
    'discovered', 'References whose referent was not followed.',
    'cleared', 'References cleared. A final reference is enqueued, but never cleared.',
    'enqueued', 'References enqueued.',
    'balance_millis', 'Milliseconds spent evening out the workers'' lists.',
    'work', 'The rows of reference_work, as JSON.');

create view reference_work as
select run_id, cycle_no, type, item.*
from reference_stats cross join jsonb_to_recordset(work) as item (phase text, worker int, millis float8);
call packed.describe('reference_work', 'One worker''s time in one phase of processing one type of reference.',
    'type', 'soft, weak, final or phantom.',
    'phase', 'policy, drop-live, clear or keep-alive.',
    'millis', 'Milliseconds.');

create view card_stats as
select run_id, cycle_no, item.*
from packed.cycle_reports
cross join unnest(
    cards_pass, cards_scope, cards_worker, cards_chunks, cards_dirty_cards, cards_clean_cards,
    cards_longest_dirty_run, cards_longest_clean_run, cards_alternations, cards_objects_scanned,
    cards_spreads::jsonb[]
) as item (
    pass, scope, worker, chunks, dirty_cards, clean_cards, longest_dirty_run, longest_clean_run, alternations,
    objects_scanned, spreads
);
call packed.describe('card_stats', 'One pass over the cards. A live run''s dirty cards are the old objects that changed between walks, not each write.',
    'pass', 'scan (the read table, to find survivors) or update (the write table, after they moved).',
    'scope', 'scan for the whole pass, worker for one share of it, run for all so far. Sum over one scope only.',
    'chunks', 'Chunks of clusters claimed.',
    'dirty_cards', 'Dirty cards.',
    'clean_cards', 'Clean cards.',
    'longest_dirty_run', 'The most dirty cards in a row.',
    'longest_clean_run', 'The most clean cards in a row.',
    'alternations', 'Changes between dirty and clean.',
    'objects_scanned', 'Objects scanned on dirty cards.',
    'spreads', 'The rows of card_spreads, as JSON.');

create view card_spreads as
select run_id, cycle_no, pass, scope, worker, item.*
from card_stats cross join jsonb_to_recordset(spreads) as item (
    measure text, min bigint, lower bigint, median bigint, upper bigint, max bigint
);
call packed.describe('card_spreads', 'How one figure of card_stats is distributed over single chunks.',
    'pass', 'As in card_stats.',
    'scope', 'As in card_stats.',
    'measure', 'dirty-cards, clean-cards, longest-dirty-run, longest-clean-run, alternations or objects-scanned.',
    'min', 'The least.',
    'lower', 'The first quartile.',
    'median', 'The median.',
    'upper', 'The third quartile.',
    'max', 'The most.');

create view card_sources as
select run_id, cycle_no, item.*
from packed.cycle_reports
cross join unnest(
    card_sources_class_name, card_sources_field, card_sources_cards
) as item (
    class_name, field, cards
);
call packed.describe('card_sources', 'A field whose stores dirtied clean cards since the scan before.',
    'class_name', 'The class that was stored into.',
    'field', '[] for an array''s elements.',
    'cards', 'Cards dirtied.');

create view region_liveness as
select run_id, cycle_no, region_index + place::int as region_index, start + (region_index + place) * heap_region_bytes as start,
    type, capacity_bytes, item.live_bytes + used_bytes as used_bytes,
    item.live_bytes + previous_live_bytes as previous_live_bytes, item.live_bytes, efficiency, remembered_cards,
    code_roots, partial
from packed.cycle_reports join runs using (run_id)
cross join unnest(
    regions_index, regions_start, regions_type, regions_capacity_bytes, regions_used_bytes,
    regions_previous_live_bytes, regions_live_bytes, regions_efficiency, regions_remembered_cards,
    regions_code_roots
) with ordinality as item (
    region_index, start, type, capacity_bytes, used_bytes, previous_live_bytes, live_bytes, efficiency,
    remembered_cards, code_roots, place
);
call packed.describe('region_liveness', 'A region at the end of a marking. A dump''s regions are the JVM''s; all others are ours.',
    'region_index', 'The region''s number.',
    'start', 'Its first address.',
    'type', 'eden, survivor, old, humongous-start, humongous-continuation or, in a dump, unknown.',
    'capacity_bytes', 'Its size.',
    'used_bytes', 'Bytes of objects, live or not. An object that spans regions is spread over them.',
    'previous_live_bytes', 'Live bytes at the marking before, if the region is that old.',
    'live_bytes', 'Live bytes.',
    'efficiency', 'Bytes gained per predicted millisecond, for a region ranked for mixed cycles.',
    'remembered_cards', 'Cards of other old regions that point into a ranked region.',
    'code_roots', 'Roots from compiled code that point into it.');

create view class_liveness as
select runs.run_id, cycle_no, n.name as class_name,
    case when heap_live_bytes is not null then item.live_objects end as live_objects,
    case when heap_live_bytes is not null then item.live_bytes end as live_bytes,
    item.live_objects + item.objects as objects, item.live_bytes + item.bytes as bytes, partial
from packed.cycle_reports join runs using (run_id)
cross join unnest(
    classes_name, classes_live_objects, classes_live_bytes, classes_objects, classes_bytes
) with ordinality as item (
    number, live_objects, live_bytes, objects, bytes, place
)
join packed.class_names n on n.run_id = runs.run_id and n.number = item.number + place::int;
call packed.describe('class_liveness', 'The instances of all classes of one name, at a marking.',
    'class_name', 'As in Java source, but with $ for nesting.',
    'live_objects', 'Reachable instances. Null for a dump that cannot be traced.',
    'live_bytes', 'Their own bytes, without what they hold.',
    'objects', 'Instances, reachable or not.',
    'bytes', 'Their own bytes.');

create view survivor_predictions as
select run_id, cycle_no, item.*
from packed.cycle_reports
cross join unnest(
    predictions_group, predictions_age, predictions_samples, predictions_last_rate, predictions_mean,
    predictions_deviation, predictions_prediction, predictions_running_sum
) as item (
    region_group, age, samples, last_rate, mean, deviation, prediction, running_sum
);
call packed.describe('survivor_predictions', 'The survivor-rate predictor''s state for one age of one group, after a cycle.',
    'region_group', 'eden or survivor.',
    'age', 'A region''s place in the order of retirement; 0 is the last before the cycle.',
    'samples', 'Survival rates seen at this age.',
    'last_rate', 'The latest of them, from 0 to 1.',
    'mean', 'Their decaying mean.',
    'deviation', 'Their decaying standard deviation.',
    'prediction', 'The share of such a region that is predicted to survive, from 0 to 1.',
    'running_sum', 'The sum of the predictions for ages 0 to this one, in regions.');

---- Allocation sites

create table packed.site_totals (
    run_id uuid primary key references runs on delete cascade,
    cycle_no bigint not null,
    micros bigint not null,
    sites_site text[], sites_stack json[], sites_class_name text[], sites_estimated boolean[],
    sites_allocated_bytes bigint[], sites_live_bytes bigint[], sites_survived_bytes json[],
    sites_humongous_bytes bigint[]
);
call packed.describe('packed.site_totals', 'The latest totals of a run''s sites.');

create view site_survival as
select run_id, cycle_no, site, stack::jsonb, class_name, estimated, allocated_bytes, item.live_bytes,
    array(select json_array_elements_text(survived)::bigint) as survived_bytes, humongous_bytes,
    allocated_bytes * 1e6::float8 / nullif(micros, 0) as allocated_bytes_per_second, partial
from packed.site_totals join runs using (run_id)
cross join unnest(
    sites_site, sites_stack, sites_class_name, sites_estimated, sites_allocated_bytes, sites_live_bytes,
    sites_survived_bytes, sites_humongous_bytes
) as item (site, stack, class_name, estimated, allocated_bytes, live_bytes, survived, humongous_bytes);
call packed.describe('site_survival', 'What one site has allocated of one class, over the run so far.',
    'cycle_no', 'The last cycle that these totals include, or 0.',
    'site', 'The innermost frame outside the JDK, as in com.acme.Login.open:42.',
    'stack', 'Its frames, innermost first.',
    'class_name', 'The class allocated.',
    'estimated', 'Whether the figures come from samples.',
    'allocated_bytes', 'Bytes allocated.',
    'allocated_bytes_per_second', 'The same, over the run''s time so far.',
    'live_bytes', 'Bytes not yet known to be dead. Null if the source reports no deaths.',
    'humongous_bytes', 'The allocated bytes that the agent''s samples showed to be in humongous objects.',
    'survived_bytes', 'Element n holds the bytes that survived at least n young collections.');

---- Who holds the heap, and what grows in it. docs/leaks.md explains the terms.

create table packed.analysis_outlines (
    run_id uuid not null references runs on delete cascade,
    cycle_no bigint not null,
    micros bigint not null,
    millis float8 not null,
    live_bytes bigint not null,
    holders_path int[], holders_entries bigint[], holders_held_bytes bigint[],
    classes_name int[], classes_retained_bytes bigint[],
    primary key (run_id, cycle_no)
);
call packed.describe('packed.analysis_outlines', 'What every analysis keeps. Paths and names are in class_names.');

create view analyses as select run_id, cycle_no, micros, millis, live_bytes from packed.analysis_outlines;
call packed.describe('analyses', 'A marking whose heap was analysed for dominators, paths and growth.',
    'millis', 'Our own time for the analysis, which is in no phase of the marking.',
    'live_bytes', 'The bytes that the analysis reached from the roots.');

create view holders as
select run_id, cycle_no, array(select json_array_elements_text(n.name::json)) as path, entries, held_bytes
from packed.analysis_outlines
cross join unnest(holders_path, holders_entries, holders_held_bytes) as item (number, entries, held_bytes)
join packed.class_names n using (run_id, number);
call packed.describe('holders', 'One of the 100 largest places where objects gather, at a marking.',
    'path', 'The steps from a root.',
    'entries', 'For a collection, its size.',
    'held_bytes', 'All objects whose shortest path from a root leads through here.');

create view class_retained as
select run_id, cycle_no, n.name as class_name, retained_bytes
from packed.analysis_outlines
cross join unnest(classes_name, classes_retained_bytes) as item (number, retained_bytes)
join packed.class_names n using (run_id, number);
call packed.describe('class_retained', 'One of the 300 classes that retain the most, at a marking.',
    'class_name', 'As in class_liveness.',
    'retained_bytes', 'Its instances and all that any of them dominates, counted once.');

create table leak_suspects (
    run_id uuid not null references runs on delete cascade,
    cycle_no bigint not null,
    rank int not null,
    class_name text not null,
    path text[],
    held_as text,
    holder text not null,
    sites text[],
    instances bigint not null,
    retained_bytes bigint not null,
    held_bytes bigint not null,
    contents_class_name text[], contents_instances bigint[], contents_bytes bigint[],
    also_held_by text[],
    growth_per_minute float8, growth_since_micros bigint, growth_window_seconds float8, growth_seconds_left float8,
    primary key (run_id, cycle_no, rank)
);
call packed.describe('leak_suspects', 'A holder that was growing at a marking; for a dump, a large accumulation point.',
    'rank', 'From 1: the fastest first, or for a dump the largest.',
    'class_name', 'What piles up.',
    'path', 'The steps from a root to the holder.',
    'held_as', 'The step from the holder to what piles up, such as HashMap values.',
    'holder', 'The last step of the path that is in the application''s code.',
    'sites', 'Where its contents were allocated.',
    'instances', 'How many have piled up.',
    'retained_bytes', 'What the holder alone keeps alive.',
    'held_bytes', 'That, and what it shares with holders further from a root.',
    'contents_class_name', 'The classes with the most bytes in it.',
    'contents_instances', 'Their instances.',
    'contents_bytes', 'Their own bytes.',
    'also_held_by', 'Other growing holders of the same objects.',
    'growth_per_minute', 'Bytes a minute, over the window. Null if growth is unknown.',
    'growth_since_micros', 'The stream''s time when the growth began.',
    'growth_window_seconds', 'How much of the past the rate rests on.',
    'growth_seconds_left', 'An estimate of the time until the heap is full.');

create table verdicts (
    run_id uuid primary key references runs on delete cascade,
    state text not null,
    sentence text not null,
    micros bigint not null,
    markings bigint not null,
    suspects int not null,
    outside_kind text[], outside_amount bigint[], outside_growth_per_minute float8[],
    outside_growth_since_micros bigint[], outside_growth_window_seconds float8[], outside_growth_seconds_left float8[]
);
call packed.describe('verdicts', 'Whether a run leaks, as last judged.',
    'state', 'leaking, growing-outside-heap, healthy or undecided.',
    'sentence', 'The verdict in words.',
    'markings', 'How many markings have been compared.',
    'suspects', 'How many holders grow.',
    'outside_kind', 'What grows outside the heap: resident, direct-buffers, metaspace or threads.',
    'outside_amount', 'Its bytes, or threads.',
    'outside_growth_per_minute', 'Its growth a minute, over the window.',
    'outside_growth_since_micros', 'The stream''s time when that began.',
    'outside_growth_window_seconds', 'How much of the past the rate rests on.',
    'outside_growth_seconds_left', 'An estimate of the time until its limit, or the container''s, is reached.');

create table dominators (
    run_id uuid not null references runs on delete cascade,
    cycle_no bigint not null,
    rank int not null,
    id text not null,
    dominator_id text,
    class_name text not null,
    label text,
    field text,
    bytes bigint not null,
    retained_bytes bigint not null,
    retained_objects bigint not null,
    path text[],
    children bigint not null,
    child_classes_class_name text[], child_classes_instances bigint[], child_classes_bytes bigint[],
    incoming_count bigint not null,
    incoming_field text[], incoming_id text[], incoming_class_name text[], incoming_strong boolean[],
    incoming_retained_bytes bigint[],
    outgoing_count bigint not null,
    outgoing_field text[], outgoing_id text[], outgoing_class_name text[], outgoing_strong boolean[],
    outgoing_retained_bytes bigint[],
    primary key (run_id, cycle_no, rank)
);
call packed.describe('dominators', 'An object near the top of the dominator tree, of a dump or of a run''s latest marking.',
    'rank', 'From 1, by retained bytes.',
    'id', 'In a dump its address; otherwise its id in the stream.',
    'dominator_id', 'The nearest object that every path to it passes. Null if there is none.',
    'class_name', 'Its class.',
    'label', 'The name of the class or thread that it stands for.',
    'field', 'The dominator''s field that refers to it, if one does.',
    'bytes', 'Its own bytes.',
    'retained_bytes', 'Its own bytes and those of all that it dominates.',
    'retained_objects', 'It and all that it dominates.',
    'path', 'Its shortest path from a root.',
    'children', 'How many objects it dominates directly.',
    'child_classes_class_name', 'The largest classes among those.',
    'child_classes_instances', 'Their instances.',
    'child_classes_bytes', 'Their retained bytes.',
    'incoming_count', 'References to it from live objects.',
    'incoming_field', 'For the first of those: the field.',
    'incoming_id', 'The object that has the field.',
    'incoming_class_name', 'Its class.',
    'incoming_strong', 'False for a reference''s referent.',
    'incoming_retained_bytes', 'Its retained bytes, if it is in this table.',
    'outgoing_count', 'Its references that are not null.',
    'outgoing_field', 'For the first of those: the field.',
    'outgoing_id', 'The object referred to.',
    'outgoing_class_name', 'Its class.',
    'outgoing_strong', 'False for a reference''s referent.',
    'outgoing_retained_bytes', 'Its retained bytes, if it is in this table.');

create table packed.analysis_details (
    run_id uuid not null references runs on delete cascade,
    cycle_no bigint not null,
    classes_name text[], classes_instances bigint[], classes_bytes bigint[], classes_retained_bytes bigint[],
    classes_object_id text[],
    packages_name text[], packages_instances bigint[], packages_bytes bigint[], packages_retained_bytes bigint[],
    packages_object_id text[],
    loaders_name text[], loaders_instances bigint[], loaders_bytes bigint[], loaders_retained_bytes bigint[],
    loaders_object_id text[],
    paths_class_name text[], paths_path json[], paths_strong boolean[], paths_instances bigint[], paths_bytes bigint[],
    threads_name text[], threads_object_id text[], threads_out_of_memory boolean[], threads_retained_bytes bigint[],
    threads_frames json[],
    primary key (run_id, cycle_no)
);
call packed.describe('packed.analysis_details', 'What is kept of a dump, and of a run''s latest marking.');

create view retained_sizes as
select run_id, cycle_no, item.*
from packed.analysis_details
cross join lateral (
    select 'class', * from unnest(classes_name, classes_instances, classes_bytes, classes_retained_bytes, classes_object_id)
    union all
    select 'package', *
    from unnest(packages_name, packages_instances, packages_bytes, packages_retained_bytes, packages_object_id)
    union all
    select 'loader', * from unnest(loaders_name, loaders_instances, loaders_bytes, loaders_retained_bytes, loaders_object_id)
) as item (kind, name, instances, bytes, retained_bytes, object_id);
call packed.describe('retained_sizes', 'A class, package or class loader, in a dump or at a run''s latest marking.',
    'kind', 'class, package or loader.',
    'name', 'Its name; for a loader, that of its class.',
    'instances', 'Its live objects. A loader has itself, its classes and their instances.',
    'bytes', 'Their own bytes.',
    'retained_bytes', 'They and all that any of them dominates, counted once.',
    'object_id', 'A loader''s id, as in dominators.');

create view class_paths as
select run_id, cycle_no, class_name, array(select json_array_elements_text(steps)) as path, strong, instances, bytes
from packed.analysis_details
cross join unnest(
    paths_class_name, paths_path, paths_strong, paths_instances, paths_bytes
) as item (class_name, steps, strong, instances, bytes);
call packed.describe('class_paths', 'The instances of a large class that share a path, in a dump or at the latest marking.',
    'class_name', 'The class.',
    'path', 'The steps from a root.',
    'strong', 'False if the path leads through a soft or final reference, and there is no other.',
    'instances', 'How many are on it.',
    'bytes', 'Their own bytes.');

create view thread_stacks as
select run_id, cycle_no, name, object_id, out_of_memory, retained_bytes, frames::jsonb
from packed.analysis_details
cross join unnest(
    threads_name, threads_object_id, threads_out_of_memory, threads_retained_bytes, threads_frames
) as item (name, object_id, out_of_memory, retained_bytes, frames);
call packed.describe('thread_stacks', 'A thread of a dump.',
    'name', 'Its name.',
    'object_id', 'The address of its Thread object.',
    'out_of_memory', 'Whether it was throwing the error that caused the dump.',
    'retained_bytes', 'By its Thread object and its frames.',
    'frames', 'Innermost first, each with its method, retained bytes and locals.');

---- What the source observed: a column for each component of the event's record

create table jvm_collections (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    id bigint not null,
    kind text not null,
    name text not null,
    cause text,
    start_micros bigint not null,
    duration_millis float8 not null,
    pause_millis float8 not null,
    longest_pause_millis float8 not null,
    before_used_bytes bigint,
    before_committed_bytes bigint,
    before_eden_bytes bigint,
    before_survivor_bytes bigint,
    before_old_bytes bigint,
    before_humongous_bytes bigint,
    after_used_bytes bigint,
    after_committed_bytes bigint,
    after_eden_bytes bigint,
    after_survivor_bytes bigint,
    after_old_bytes bigint,
    after_humongous_bytes bigint,
    tenuring_threshold int,
    evacuation_failed boolean not null,
    bytes_by_age bigint[],
    phases_name text[],
    phases_depth int[],
    phases_concurrent boolean[],
    phases_millis float8[],
    references_kind text[],
    references_count bigint[],
    primary key (run_id, event_no)
);
create index on jvm_collections (run_id, micros);
call packed.describe('jvm_collections', 'A collection of the observed JVM, with the JVM''s own figures.',
    'id', 'The JVM''s number for it, as in GC(12).',
    'kind', 'young, mixed, full or concurrent.',
    'name', 'As the JVM calls it.',
    'cause', 'As the JVM gives it.',
    'start_micros', 'The stream''s time at its start, in microseconds.',
    'duration_millis', 'Milliseconds from start to end, concurrent work included.',
    'pause_millis', 'The sum of its pauses, in milliseconds.',
    'longest_pause_millis', 'The longest of them, in milliseconds.',
    'before_used_bytes', 'Heap bytes in use before it.',
    'before_committed_bytes', 'Heap bytes committed before it.',
    'before_eden_bytes', 'Eden''s bytes before it.',
    'before_survivor_bytes', 'Survivor bytes before it.',
    'before_old_bytes', 'Old bytes before it.',
    'before_humongous_bytes', 'Humongous bytes before it.',
    'after_used_bytes', 'Heap bytes in use after it.',
    'after_committed_bytes', 'Heap bytes committed after it.',
    'after_eden_bytes', 'Eden''s bytes after it.',
    'after_survivor_bytes', 'Survivor bytes after it.',
    'after_old_bytes', 'Old bytes after it.',
    'after_humongous_bytes', 'Humongous bytes after it.',
    'tenuring_threshold', 'The one that it applied.',
    'evacuation_failed', 'Whether it ran out of room to copy into.',
    'bytes_by_age', 'The age table that it left: element n holds age n.',
    'phases_name', 'Its phases, which jvm_collection_phases has as rows.',
    'phases_depth', 'Their depths.',
    'phases_concurrent', 'Which of them were concurrent.',
    'phases_millis', 'Their milliseconds.',
    'references_kind', 'The kinds of reference that it processed.',
    'references_count', 'How many of each kind.');

create view jvm_collection_phases as
select run_id, event_no, id as collection_id, item.*
from jvm_collections
cross join unnest(phases_name, phases_depth, phases_concurrent, phases_millis) as item (phase, depth, concurrent, millis);
call packed.describe('jvm_collection_phases', 'A phase of a collection of the observed JVM.',
    'collection_id', 'The id in jvm_collections.',
    'phase', 'As the JVM calls it.',
    'depth', '0 for a pause or concurrent phase, 1 for its parts, and so on.',
    'concurrent', 'Whether the application ran meanwhile.',
    'millis', 'Milliseconds.');

create table jvm_descriptions (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    version text,
    feature int,
    collector text,
    max_heap_bytes bigint,
    region_bytes bigint,
    pause_goal_millis float8,
    max_tenuring_threshold int,
    survivor_ratio int,
    flags text[],
    primary key (run_id, event_no)
);
call packed.describe('jvm_descriptions', 'What is known of the observed JVM. A run''s later row replaces an earlier one.',
    'version', 'The JVM''s version.',
    'feature', 'The JDK''s feature release, such as 17.',
    'collector', 'G1, Parallel, Serial, Shenandoah or ZGC.',
    'max_heap_bytes', 'The heap''s limit.',
    'region_bytes', 'The size of the JVM''s regions.',
    'pause_goal_millis', 'The pause goal, in milliseconds.',
    'max_tenuring_threshold', 'The highest tenuring threshold.',
    'survivor_ratio', 'Eden''s size over that of a survivor space.',
    'flags', 'Memory and GC flags only.');

create table jvm_regions (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    index int not null,
    start bigint not null,
    type text not null,
    used_bytes bigint not null,
    primary key (run_id, event_no)
);
call packed.describe('jvm_regions', 'One of the observed JVM''s own regions. A later row with the same index replaces an earlier one.',
    'index', 'The region''s number.',
    'start', 'Its first address.',
    'type', 'As the JVM calls it.',
    'used_bytes', 'Bytes in use.');

create table old_objects (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    class_name text not null,
    stack text[],
    born_micros bigint not null,
    path text[],
    primary key (run_id, event_no)
);
call packed.describe('old_objects', 'A long-lived object that the JVM''s own sampler still saw.',
    'class_name', 'Its class.',
    'stack', 'Where it was allocated, innermost frame first, as Class.method:line.',
    'born_micros', 'The stream''s time at its allocation, in microseconds.',
    'path', 'From the root to the object, as Class.field, if the recording has it.');

create table heartbeats (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    heap_used_bytes bigint,
    heap_committed_bytes bigint,
    allocated_bytes bigint,
    resident_bytes bigint,
    container_used_bytes bigint,
    container_limit_bytes bigint,
    metaspace_bytes bigint,
    metaspace_limit_bytes bigint,
    direct_buffer_bytes bigint,
    direct_buffer_limit_bytes bigint,
    threads int,
    agent_bytes bigint,
    agent_allocated_bytes bigint,
    primary key (run_id, event_no)
);
create index on heartbeats (run_id, micros);
call packed.describe('heartbeats', 'The observed process''s memory at one moment.',
    'heap_used_bytes', 'Heap bytes in use.',
    'heap_committed_bytes', 'Heap bytes committed.',
    'allocated_bytes', 'All that the JVM''s threads have allocated so far.',
    'resident_bytes', 'The process''s resident size; from the agent, without mapped files.',
    'container_used_bytes', 'The container''s use of memory.',
    'container_limit_bytes', 'The container''s limit.',
    'metaspace_bytes', 'Metaspace in use.',
    'metaspace_limit_bytes', 'Its limit.',
    'direct_buffer_bytes', 'Direct buffers'' bytes.',
    'direct_buffer_limit_bytes', 'Their limit.',
    'threads', 'Live threads.',
    'agent_bytes', 'The agent''s own memory outside the heap.',
    'agent_allocated_bytes', 'The part of allocated_bytes that the agent allocated.');

create table walks (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    objects bigint not null,
    millis float8 not null,
    cpu_millis float8 not null,
    jvm_live_bytes bigint,
    agent_heap_bytes bigint,
    reached_age_micros bigint[],
    reached_bytes bigint[],
    reached_samples int[],
    primary key (run_id, event_no)
);
create index on walks (run_id, micros);
call packed.describe('walks', 'One pass of the agent over the reachable objects, at its end.',
    'objects', 'Objects visited, changed or not.',
    'millis', 'Milliseconds from start to end.',
    'cpu_millis', 'Milliseconds of CPU that it cost the observed process.',
    'jvm_live_bytes', 'The JVM''s own nearest figure for its live heap, less the agent''s objects.',
    'agent_heap_bytes', 'Those objects'' bytes.',
    'reached_age_micros', 'Bands of age, each by its greatest, in microseconds before the walk''s start.',
    'reached_bytes', 'For each band, the bytes allocated then that the walk still reached, estimated from samples.',
    'reached_samples', 'For each band, how many samples of equal weight would be as exact.');

create table dumps (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    region_bytes bigint not null,
    region_bytes_inferred boolean not null,
    primary key (run_id, event_no)
);
call packed.describe('dumps', 'A heap dump in a run.',
    'region_bytes', 'The region size that it was read with.',
    'region_bytes_inferred', 'Whether that size was guessed, since a dump does not say.');

create table gaps (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    cause text not null,
    primary key (run_id, event_no)
);
call packed.describe('gaps', 'A place where events were lost. A live run has no new liveness until the agent''s next baseline.',
    'cause', 'What was lost, or why.');

create table notices (
    run_id uuid not null references runs on delete cascade,
    event_no bigint not null,
    micros bigint not null,
    at timestamptz,
    kind text not null,
    message text not null,
    primary key (run_id, event_no)
);
call packed.describe('notices', 'Something that whoever reads the run must know.',
    'kind', 'partial (the input is incomplete), degraded (the source sees less than asked) or assumed.',
    'message', 'The notice, as a sentence.');

---- Charts

create table packed.timelines (
    run_id uuid not null references runs on delete cascade,
    start_micros bigint not null,
    level int not null,
    folded boolean not null,
    buckets bytea not null
);
create index on packed.timelines (run_id, folded, level, start_micros);
call packed.describe('packed.timelines', 'A stretch of a run''s figures over time, summed up for charts.',
    'start_micros', 'The stream''s time at the start of its tile, in microseconds.',
    'level', 'From 0; each is coarser than the one before.',
    'folded', 'Whether the next level holds these figures too.',
    'buckets', 'As the service''s Timeline encodes them.');

---- Ingest

create table ingest.positions (
    partition int primary key,
    next_offset bigint not null default 0,
    epoch bigint not null default 1
);
call packed.describe('ingest.positions', 'Where the consumer goes on. The cursors cover all that lies before.',
    'epoch', 'Counts the partition''s owners. Only the latest can write.');

create table ingest.checkpoints (
    run_id uuid not null references runs on delete cascade,
    frames bigint not null,
    partition int not null,
    next_offset bigint not null,
    recorder text not null,
    checksum bigint not null,
    created_at timestamptz not null default now(),
    primary key (run_id, frames)
);
call packed.describe('ingest.checkpoints', 'A run''s state after so many frames. An open run keeps its latest two.');

create table ingest.checkpoint_parts (
    run_id uuid not null,
    frames bigint not null,
    number int not null,
    bytes bytea not null,
    primary key (run_id, frames, number),
    foreign key (run_id, frames) references ingest.checkpoints on delete cascade
);
alter table ingest.checkpoint_parts alter bytes set storage external;
call packed.describe('ingest.checkpoint_parts', 'The engine''s state, which it has compressed and checksummed.');

create table ingest.cursors (
    run_id uuid primary key,
    partition int not null,
    first_offset bigint not null,
    last_offset bigint not null,
    done_offset bigint not null default -1,
    closed boolean not null default false
);
create index on ingest.cursors (partition) where not closed;
call packed.describe('ingest.cursors', 'Where a run lies in the topic. It outlives the run, whose late frames are ignored.');

drop procedure packed.describe;
