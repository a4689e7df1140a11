/* The tables of events. One list of columns each makes, writes, reads and copies a table. */
#include "base/values/names.h"
#include "data/store/columns.h"
#include "data/store/database.h"

static const struct table {
    const char *name;
    const struct column *columns;
    unsigned load_bit;
    size_t array_offset;
} tables[] = {
    {"collections", collection_columns, LOAD_COLLECTIONS, offsetof(struct run, collections)},
    {"pauses", pause_columns, LOAD_PAUSES, offsetof(struct run, pauses)},
    {"latencies", latency_columns, LOAD_LATENCIES, offsetof(struct run, latencies)},
    {0}};

static GArray *events_of(const struct run *run, const struct table *table) {
    return G_STRUCT_MEMBER(GArray *, run, table->array_offset);
}

static const char *type_of(const struct column *column) {
    return column->kind == COLUMN_REASON ? "TEXT" : "INTEGER";
}

enum listing { NAMES, DEFINITIONS, PLACEHOLDERS };

/* Each with a comma in front. */
static char *list_columns(const struct table *table, enum listing listing) {
    GString *text = g_string_new(NULL);
    for (const struct column *column = table->columns; column->name; column++) {
        g_string_append_printf(text, ", %s", listing == PLACEHOLDERS ? "?" : column->name);
        if (listing == DEFINITIONS)
            g_string_append_printf(text, " %s", type_of(column));
    }
    return g_string_free(text, false);
}

/* `format` takes the table's name and its columns. */
static sqlite3_stmt *table_query(struct store *store, const struct table *table, const char *format,
                                 enum listing listing, GError **error) {
    g_autofree char *columns = list_columns(table, listing);
    g_autofree char *sql = g_strdup_printf(format, table->name, columns);
    return db_query(store, error, sql, "");
}

static bool on_every_table(struct store *store, const char *format, enum listing listing,
                           GError **error) {
    for (const struct table *table = tables; table->name; table++)
        if (!db_finish(store, table_query(store, table, format, listing, error), error))
            return false;
    return true;
}

/* What an older format did not record is NULL, which reads as not measured. */
static bool add_missing_columns(struct store *store, const struct table *table, GError **error) {
    for (const struct column *column = table->columns; column->name; column++) {
        if (sqlite3_table_column_metadata(store->db, "main", table->name, column->name, NULL, NULL,
                                          NULL, NULL, NULL) == SQLITE_OK)
            continue;
        g_autofree char *sql =
            g_strdup_printf("ALTER TABLE %s ADD %s %s", table->name, column->name, type_of(column));
        if (!db_script(store, sql, error))
            return false;
    }
    return true;
}

bool events_create_tables(struct store *store, GError **error) {
    bool done = on_every_table(
        store,
        "CREATE TABLE IF NOT EXISTS %s (run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,"
        " number INTEGER NOT NULL%s, PRIMARY KEY (run, number)) WITHOUT ROWID",
        DEFINITIONS, error);
    for (const struct table *table = tables; done && table->name; table++)
        done = add_missing_columns(store, table, error);
    return done;
}

bool events_copy(struct store *store, GError **error) {
    return on_every_table(
        store,
        "INSERT INTO main.%1$s (run, number%2$s) SELECT counted(new_id, 1), number%2$s"
        " FROM merged JOIN source.%1$s ON run = old_id",
        NAMES, error);
}

bool events_count_to_copy(struct store *store, int64_t *count, GError **error) {
    *count = 0;
    for (const struct table *table = tables; table->name; table++) {
        g_autofree char *sql = g_strdup_printf(
            "SELECT coalesce(sum((SELECT max(number) + 1 FROM source.%s WHERE run = old_id)), 0)"
            " FROM merged",
            table->name);
        int64_t rows;
        if (!db_integer(store, db_query(store, error, sql, ""), &rows, error))
            return false;
        *count += rows;
    }
    return true;
}

static void bind_column(sqlite3_stmt *row, int index, const struct column *column,
                        const void *event) {
    const struct gc_collection *collection = event;
    if (column->kind == COLUMN_REASON) {
        sqlite3_bind_text(row, index, gc_reason_names[MIN(collection->reason, GC_REASON_OTHER)], -1,
                          SQLITE_STATIC);
        return;
    }
    uint64_t value = column->kind == COLUMN_WHOLE ? G_STRUCT_MEMBER(uint64_t, event, column->offset)
                     : column->kind == COLUMN_FLAG ? (collection->flags & column->offset) != 0
                                                   : collection->generation;
    if (value == GC_UNKNOWN)
        sqlite3_bind_null(row, index);
    else
        sqlite3_bind_int64(row, index, (int64_t)value);
}

static void read_column(sqlite3_stmt *row, int index, const struct column *column, void *event) {
    struct gc_collection *collection = event;
    sqlite3_value *stored = sqlite3_column_value(row, index);
    if (column->kind == COLUMN_REASON) {
        const char *name = (const char *)sqlite3_value_text(stored);
        int reason = name ? name_find("reason", name, gc_reason_names, NULL) : -1;
        collection->reason = reason < 0 ? GC_REASON_OTHER : reason;
        return;
    }
    uint64_t value = sqlite3_value_type(stored) == SQLITE_NULL
                         ? GC_UNKNOWN
                         : (uint64_t)sqlite3_value_int64(stored);
    if (column->kind == COLUMN_WHOLE)
        G_STRUCT_MEMBER(uint64_t, event, column->offset) = value;
    else if (column->kind == COLUMN_GENERATION)
        collection->generation = MIN(value, GC_MAX_GENERATIONS - 1);
    else if (value == 1)
        collection->flags |= column->offset;
}

static bool insert_table(struct store *store, const struct table *table, int64_t run_id,
                         GArray *events, GError **error) {
    g_autofree char *names = list_columns(table, NAMES);
    g_autofree char *format =
        g_strdup_printf("INSERT INTO %%s (run, number%s) VALUES (?, ?%%s)", names);
    g_autoptr(sqlite3_stmt) row = table_query(store, table, format, PLACEHOLDERS, error);
    for (size_t i = 0; row && i < events->len; i++) {
        const char *event = events->data + i * g_array_get_element_size(events);
        sqlite3_bind_int64(row, 1, run_id);
        sqlite3_bind_int64(row, 2, (int64_t)i);
        for (int column = 0; table->columns[column].name; column++)
            bind_column(row, column + 3, &table->columns[column], event);
        if (sqlite3_step(row) != SQLITE_DONE)
            return db_fail(store, error);
        sqlite3_reset(row);
    }
    return row != NULL;
}

bool events_insert(struct store *store, int64_t run_id, const struct run *run, GError **error) {
    for (const struct table *table = tables; table->name; table++)
        if (!insert_table(store, table, run_id, events_of(run, table), error))
            return false;
    return true;
}

static bool load_table(struct store *store, const struct table *table, int64_t run_id,
                       GArray *events, GError **error) {
    g_autoptr(sqlite3_stmt) row = table_query(
        store, table, "SELECT run%2$s FROM %1$s WHERE run = ? ORDER BY number", NAMES, error);
    if (!row)
        return false;
    sqlite3_bind_int64(row, 1, run_id);
    g_array_set_size(events, 0);
    int step;
    while ((step = sqlite3_step(row)) == SQLITE_ROW) {
        struct gc_collection event = {0}; /* the largest kind */
        for (int column = 0; table->columns[column].name; column++)
            read_column(row, column + 1, &table->columns[column], &event);
        g_array_append_vals(events, &event, 1);
    }
    return step == SQLITE_DONE || db_fail(store, error);
}

bool store_load_events(struct store *store, int64_t run_id, unsigned which, struct run *run,
                       GError **error) {
    for (const struct table *table = tables; table->name; table++)
        if ((which & table->load_bit) &&
            !load_table(store, table, run_id, events_of(run, table), error))
            return false;
    return true;
}
