/* Adds one file's runs to another, from a copy, since a file of an older format is read through
 * one. In the statements ?1 is an experiment of the source, and ?2 the same one in the output. */
#include "base/system/waiting.h"
#include "data/store/database.h"

#define RUN_WEIGHT 50 /* a record takes about as long to copy as so many events */
#define COUNTED_RUN "counted(new_id, " G_STRINGIFY(RUN_WEIGHT) ")"

/* An experiment is the one that holds some of its runs already, or else the one with its key. */
static const char find_experiment[] =
    "SELECT coalesce((SELECT ours.experiment FROM source.cells theirs"
    "  JOIN source.runs ON source.runs.cell = theirs.id JOIN main.runs USING (uuid)"
    "  JOIN main.cells ours ON ours.id = main.runs.cell WHERE theirs.experiment = ?1),"
    " (SELECT ours.id FROM source.experiments theirs JOIN main.experiments ours USING (kind, key)"
    "  WHERE theirs.id = ?1), 0)";

static const char add_experiment[] =
    "INSERT INTO main.experiments SELECT NULL, kind, " NEW_EXPERIMENT_NAME(
        "theirs.name") ", key,"
                       " path FROM source.experiments theirs WHERE id = ?1";

/* The matrix file may have been edited since the last merge. */
static const char update_key[] =
    "UPDATE main.experiments SET key = (SELECT key FROM source.experiments WHERE id = ?1)"
    " WHERE id = ?2 AND (SELECT max(updated_at) FROM source.cells WHERE experiment = ?1) >"
    " (SELECT max(updated_at) FROM main.cells WHERE experiment = ?2)";

static const char copy_notes[] =
    "INSERT OR IGNORE INTO main.notes SELECT kind, name,"
    " iif(" IS_FILE_NOTE("kind") ", public_yaml(text), text), added_at, ?2"
                                 " FROM source.notes WHERE coalesce(experiment, ?1) = ?1";

/* A cell takes its state from the file that used it last. Only a matrix renames its cells. */
static const char copy_cells[] = "INSERT INTO main.cells SELECT " NEW_CELL_ID(
    "theirs.identity",
    "?2") ", machine, collector,"
          "  workload, label, workload_label, heap_multiple, work, slot, matrix, "
          "  position + iif(matrix IS NULL, (SELECT count(*) FROM main.cells), 0), superseded,"
          "  updated_at, ?2, identity FROM source.cells theirs WHERE experiment = ?1"
          " ON CONFLICT DO UPDATE SET superseded = excluded.superseded, updated_at = "
          "excluded.updated_at,"
          "  label = iif(matrix IS NULL, label, excluded.label),"
          "  workload_label = iif(matrix IS NULL, workload_label, excluded.workload_label),"
          "  heap_multiple = iif(matrix IS NULL, heap_multiple, excluded.heap_multiple),"
          "  slot = iif(matrix IS NULL, slot, excluded.slot),"
          "  position = iif(matrix IS NULL, position, excluded.position)"
          " WHERE excluded.updated_at > updated_at";

static const char list_new_runs[] =
    "INSERT INTO merged SELECT runs.id, runs.id + (SELECT coalesce(max(id), 0) FROM main.runs),"
    "  ours.id, ?2 FROM source.runs JOIN source.cells theirs ON theirs.id = cell"
    "  JOIN main.cells ours ON ours.experiment = ?2 AND ours.identity = theirs.identity"
    " WHERE theirs.experiment = ?1 AND uuid NOT IN (SELECT uuid FROM main.runs)";

/* If any place in an experiment is taken by another measurement, all its new runs move past the
 * last round, so that they stay paired with each other and with nothing else. */
static const char copy_runs[] =
    "INSERT OR IGNORE INTO main.machines SELECT * FROM source.machines;"
    "CREATE TEMP TABLE shifts AS SELECT DISTINCT experiment,"
    "  (SELECT max(round) + 1 FROM main.runs) AS rounds"
    "  FROM merged JOIN source.runs new ON new.id = old_id JOIN main.runs old ON old.cell = "
    "new_cell"
    "  AND (old.stage, old.round, old.seed) = (new.stage, new.round, new.seed);"
    "INSERT INTO main.runs SELECT " COUNTED_RUN ", uuid, new_cell, stage,"
    "  round + coalesce(rounds, 0), seed, status, checksum,"
    "  json_set(iif(record ->> 'env' IS NULL, record, without_environment(record)),"
    "  '$.round', round + coalesce(rounds, 0), '$.cell', new_cell)"
    "  FROM merged JOIN source.runs ON id = old_id LEFT JOIN shifts USING (experiment);"
    "DROP TABLE shifts;"
    "UPDATE main.runs SET record = json_set(record, '$.label', label, '$.workload_label',"
    "  workload_label, '$.heap_multiple', heap_multiple) FROM main.cells WHERE cells.id = cell"
    "  AND identity IN (SELECT identity FROM source.cells)"
    "  AND (label, workload_label, heap_multiple)"
    "  IS NOT (record ->> 'label', record ->> 'workload_label', record ->> 'heap_multiple');";

/* Of the cells in one slot, the one that was used last is current. */
static const char supersede[] =
    "UPDATE main.cells AS old SET superseded = 1 WHERE EXISTS (SELECT 1 FROM main.cells new"
    " WHERE " IS_SUPERSEDED_BY("old",
                               "new") " AND NOT new.superseded"
                                      " AND (new.updated_at, new.id) > (old.updated_at, old.id))";

static bool copy_experiment(struct store *store, int64_t theirs, GError **error) {
    int64_t ours;
    if (!db_integer(store, db_query(store, error, find_experiment, "i", theirs), &ours, error))
        return false;
    if (!ours) {
        if (!db_execute(store, error, add_experiment, "i", theirs))
            return false;
        ours = sqlite3_last_insert_rowid(store->db);
    }
    const char *const steps[] = {update_key, copy_notes, copy_cells, list_new_runs};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (!db_execute(store, error, steps[i], "ii", theirs, ours))
            return false;
    return true;
}

struct copying {
    struct waiting waiting;
    uint64_t done, total;
};

/* counted(value, weight) gives the value, and is how a long statement shows its progress. */
static void count_row(sqlite3_context *context, int count G_GNUC_UNUSED,
                      sqlite3_value **arguments) {
    struct copying *copying = sqlite3_user_data(context);
    copying->done += sqlite3_value_int(arguments[1]);
    waiting_update(&copying->waiting, copying->done, copying->total);
    sqlite3_result_value(context, arguments[0]);
}

static bool copy_listed_runs(struct store *store, int64_t *runs, GError **error) {
    int64_t events;
    if (!db_integer(store, db_query(store, error, "SELECT count(*) FROM merged", ""), runs,
                    error) ||
        !events_count_to_copy(store, &events, error))
        return false;
    struct copying *copying = g_new(struct copying, 1);
    *copying = (struct copying){waiting_begin("copying runs"), 0, *runs * RUN_WEIGHT + events};
    sqlite3_create_function_v2(store->db, "counted", 2, SQLITE_UTF8 | SQLITE_DIRECTONLY, copying,
                               count_row, NULL, NULL, g_free);
    return db_script(store, copy_runs, error) && events_copy(store, error);
}

static bool copy_all(struct store *store, unsigned *added, GError **error) {
    g_autoptr(json_t) experiments = NULL;
    int64_t count = 0;
    bool copied =
        db_script(store, "CREATE TEMP TABLE merged (old_id, new_id, new_cell, experiment)",
                  error) &&
        db_json(store,
                db_query(store, error, "SELECT json_group_array(id) FROM source.experiments", ""),
                &experiments, error);
    for (size_t i = 0; copied && i < json_array_size(experiments); i++)
        copied = copy_experiment(store, json_integer_value(json_array_get(experiments, i)), error);
    copied = copied && copy_listed_runs(store, &count, error) &&
             db_script(store, supersede, error) && checksums_judge(store, NULL, error) &&
             db_script(store, "DROP TABLE merged", error);
    *added = count;
    return copied;
}

bool store_merge(struct store *store, struct store *source, unsigned *added, GError **error) {
    if (!store_take_file(store, error) || !db_script(store, "ATTACH '' AS source", error))
        return false;
    bool merged = db_copy(store, "source", source->db, error) && db_begin(store, error) &&
                  db_end(store, copy_all(store, added, error), error);
    return db_script(store, "DETACH source", merged ? error : NULL) && merged;
}
