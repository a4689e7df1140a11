/* Stored events as text, a row at a time, for export. */
#include "base/system/waiting.h"
#include "data/store/database.h"

#define ROWS_BETWEEN_LOOKS 16384 /* about a tenth of a second; most runs never get so far */

static uint64_t count_events(struct store *store, int64_t run_id, const char *table) {
    g_autofree char *sql = g_strdup_printf("SELECT max(number) + 1 FROM %s WHERE run = ?1", table);
    int64_t count;
    db_integer(store, db_query(store, NULL, sql, "i", run_id), &count, NULL);
    return count;
}

bool store_each_event(struct store *store, int64_t run_id, const char *table, event_visitor *visit,
                      void *data, GError **error) {
    g_autofree char *sql =
        g_strdup_printf("SELECT * FROM %s WHERE run = ?1 ORDER BY number", table);
    g_autoptr(sqlite3_stmt) row = db_query(store, error, sql, "i", run_id);
    if (!row)
        return false;
    int count = sqlite3_column_count(row), step;
    g_autofree struct event_field *fields = g_new0(struct event_field, count + 1);
    struct waiting waiting = waiting_begin(table);
    for (uint64_t done = 1; (step = sqlite3_step(row)) == SQLITE_ROW; done++) {
        if (done % ROWS_BETWEEN_LOOKS == 0)
            waiting_update(&waiting, done, count_events(store, run_id, table));
        for (int column = 0; column < count; column++) {
            sqlite3_value *value = sqlite3_column_value(row, column);
            if (!fields[column].name)
                fields[column].name = sqlite3_column_name(row, column);
            fields[column].is_number = sqlite3_value_type(value) == SQLITE_INTEGER;
            fields[column].text = (const char *)sqlite3_value_text(value);
        }
        visit(fields, data);
    }
    return step == SQLITE_DONE || db_fail(store, error);
}
