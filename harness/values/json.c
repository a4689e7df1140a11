#include "values/json.h"

#define DIGEST_DIGITS 16

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_strings(const char *const *list) {
    json_t *array = list ? json_array() : json_null();
    for (; list && *list; list++)
        json_array_append_new(array, json_text(*list));
    return array;
}

char *json_digest(const json_t *json) {
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[DIGEST_DIGITS] = '\0';
    return digest;
}
