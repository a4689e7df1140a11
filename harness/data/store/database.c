/* Statements and transactions, with SQLite's errors as GError. */
#include "data/store/database.h"

#include "base/system/waiting.h"

#define COPIED_PAGES 4096 /* between two looks at the clock: 16 MiB, or some milliseconds */

bool db_fail(struct store *store, GError **error) {
    int code = sqlite3_errcode(store->db), cause = sqlite3_system_errno(store->db);
    bool is_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    bool is_input = store->mode != STORE_WRITE || code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
    return fail_with(error, is_input ? ERROR_INPUT : ERROR_FAILED, "%s: %s", store->path,
                     is_system && cause ? g_strerror(cause) : sqlite3_errmsg(store->db));
}

sqlite3_stmt *db_query(struct store *store, GError **error, const char *sql, const char *types,
                       ...) {
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK) {
        db_fail(store, error);
        return NULL;
    }
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 'i') {
            sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t));
            continue;
        }
        char *text = types[i] == 'j' ? json_dumps(va_arg(arguments, const json_t *), STORED_JSON)
                                     : g_strdup(va_arg(arguments, const char *));
        sqlite3_bind_text(statement, i + 1, text, -1, g_free);
    }
    va_end(arguments);
    return statement;
}

bool db_finish(struct store *store, sqlite3_stmt *statement, GError **error) {
    bool done = statement && (sqlite3_step(statement) == SQLITE_DONE || db_fail(store, error));
    sqlite3_finalize(statement);
    return done;
}

bool db_json(struct store *store, sqlite3_stmt *statement, json_t **json, GError **error) {
    g_autoptr(sqlite3_stmt) owned = statement;
    *json = NULL;
    if (!owned)
        return false;
    int step = sqlite3_step(owned);
    if (step != SQLITE_ROW)
        return step == SQLITE_DONE || db_fail(store, error);
    *json = json_loads((const char *)sqlite3_column_text(owned, 0), JSON_DECODE_ANY, NULL);
    return *json || fail_input(error, "%s is damaged: it holds faulty JSON", store->path);
}

bool db_integer(struct store *store, sqlite3_stmt *statement, int64_t *value, GError **error) {
    g_autoptr(json_t) json = NULL;
    bool done = db_json(store, statement, &json, error);
    *value = json_integer_value(json);
    return done;
}

bool db_copy(struct store *store, const char *name, sqlite3 *from, GError **error) {
    sqlite3_backup *backup = sqlite3_backup_init(store->db, name, from, "main");
    struct waiting waiting = waiting_begin("reading the file");
    int step = SQLITE_ERROR;
    while (backup && (step = sqlite3_backup_step(backup, COPIED_PAGES)) == SQLITE_OK) {
        int pages = sqlite3_backup_pagecount(backup);
        waiting_update(&waiting, pages - sqlite3_backup_remaining(backup), pages);
    }
    sqlite3_backup_finish(backup);
    return step == SQLITE_DONE || db_fail(store, error);
}

bool db_script(struct store *store, const char *sql, GError **error) {
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK || db_fail(store, error);
}

bool db_begin(struct store *store, GError **error) {
    return db_script(store, "BEGIN IMMEDIATE", error);
}

bool db_end(struct store *store, bool done, GError **error) {
    if (done && db_script(store, "COMMIT", error))
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
