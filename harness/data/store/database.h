/* What the files of the store share: statements, transactions and the tables of events. */
#pragma once

#include "data/store/store.h"

#include <sqlite3.h>

#define APPLICATION_ID 0x67636C62 /* "gclb" */

struct store {
    sqlite3 *db;
    char *path;
    enum store_mode mode;
    bool is_stand_in; /* `db` is a temporary one, since the file is missing or of an older format */

    /* The experiment that was entered. */
    bool has_entered;
    enum experiment_kind kind;
    char *name, *key, *source;
    int64_t experiment; /* its row, or 0 while it has none */
    bool is_recorded;   /* its row says what was entered */
};

/* Fifteen digits keep 0.1 from becoming 0.10000000000000001. */
#define STORED_JSON (JSON_COMPACT | JSON_REAL_PRECISION(15))
#define NOW "strftime('%Y-%m-%dT%H:%M:%fZ')"
/* The notes that hold a user's file. */
#define IS_FILE_NOTE(kind) kind " IN ('matrix', 'profile')"

/* For a statement whose ?1 is the experiment and ?2 a struct cell's id: that cell's row. */
#define CELL_ROW "(SELECT id FROM cells WHERE experiment = ?1 AND identity = ?2)"
/* The id of a new cell: its identity, unless a cell of another experiment has taken that. */
#define NEW_CELL_ID(identity, experiment)                                                          \
    "iif(" identity " IN (SELECT id FROM main.cells), " identity " || '-' || " experiment          \
    ", " identity ")"
/* Whether the cell `old` must give way if the cell `new` is current. */
#define IS_SUPERSEDED_BY(old, new)                                                                 \
    old ".slot = " new ".slot AND " old                                                            \
                       ".experiment = " new ".experiment AND " old                                 \
                                            ".id != " new ".id AND (" old                          \
                                                          ".work = " new ".work OR " old           \
                                                                         ".matrix IS NOT NULL)"
/* The name of a new experiment: a number is added to one that is taken. */
#define NEW_EXPERIMENT_NAME(name)                                                                  \
    "iif(" name " IN (SELECT name FROM main.experiments), " name                                   \
    " || ' (' || (SELECT max(id) + 1 FROM main.experiments) || ')', " name ")"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

/* Sets the error from SQLite's last one; false. */
bool db_fail(struct store *store, GError **error);
/* Prepares one statement and binds ?1, ?2... by `types`: t is text or NULL, i an int64_t, and j a
 * json_t. The arguments are copied. */
sqlite3_stmt *db_query(struct store *store, GError **error, const char *sql, const char *types,
                       ...);
/* Runs a statement to its end and finalizes it; false for NULL. */
bool db_finish(struct store *store, sqlite3_stmt *statement, GError **error);
#define db_execute(store, error, ...) db_finish(store, db_query(store, error, __VA_ARGS__), error)
/* The first row's first column, parsed as JSON; NULL if there is no row. Finalizes as well. */
bool db_json(struct store *store, sqlite3_stmt *statement, json_t **json, GError **error);
bool db_script(struct store *store, const char *sql, GError **error);

/* The first row's first column; 0 if there is no row. Finalizes as well. */
bool db_integer(struct store *store, sqlite3_stmt *statement, int64_t *value, GError **error);
/* Copies the whole of `from` over the database that `store` knows by this name. */
bool db_copy(struct store *store, const char *name, sqlite3 *from, GError **error);

bool db_begin(struct store *store, GError **error);
/* Commits if `done`, else rolls back. True if it committed. */
bool db_end(struct store *store, bool done, GError **error);

/* Swaps a stand-in for the file itself, which is made or upgraded now. */
bool store_take_file(struct store *store, GError **error);
/* That, then db_begin, with a row for the experiment. */
bool experiment_begin_writing(struct store *store, GError **error);

/* Gives an empty database, or one of an older format, today's tables. */
bool schema_update(struct store *store, GError **error);
bool format_1_upgrade(struct store *store, GError **error);
/* Lets SQL call digest(text), basename(path), slot(record), public_yaml(text) and
 * without_environment(record). */
void functions_register(sqlite3 *db);
/* Adds an SQL function of one text. `change` returns a text to g_free, or NULL. */
void function_register(sqlite3 *db, const char *name, char *(*change)(const char *));
/* A record's text after `change`. Free it. */
char *record_changed(const char *text, void (*change)(json_t *));

/* Makes the tables of events, or the columns that they lack. */
bool events_create_tables(struct store *store, GError **error);
bool events_insert(struct store *store, int64_t run_id, const struct run *run, GError **error);
/* From the attached database `source`, for the runs in temp.merged (old_id, new_id). Each row
 * passes through the caller's SQL function counted(value, weight). */
bool events_copy(struct store *store, GError **error);
bool events_count_to_copy(struct store *store, int64_t *count, GError **error);

/* Sets the status of the experiment's runs whose checksums must agree with this record's; of all
 * runs of all experiments, if NULL. */
bool checksums_judge(struct store *store, const json_t *record, GError **error);
