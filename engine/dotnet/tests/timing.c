// The C side of Timing.cs: the same scene and the same calls, in the same process, so that the two can take turns.

#define _POSIX_C_SOURCE 199309L
#include <string.h>
#include <time.h>

#include "hitlane.h"

enum { MOST = 10000 };

static HitlaneScene *scene, *snapshot;
static HitlaneQuery *query;
static HitlanePointer pointers[MOST];
static float points[2 * MOST];
static HitlaneNodeId tops[MOST];
static HitlaneHit hits[20 * MOST];
static size_t ends[MOST];
static char from[1 << 24], to[1 << 24];
static size_t packed_size;

// Returns 0 if all went well.
int timing_prepare(const void *file, size_t size, const float *at) {
    memcpy(points, at, sizeof points);
    for (int i = 0; i < MOST; i++) pointers[i] = hitlane_pointer_default(at[2 * i], at[2 * i + 1]);
    query = hitlane_query_new();
    return hitlane_scene_read(file, size, &scene, NULL) || hitlane_scene_build_grid(scene, NULL) ||
           hitlane_snapshot_new(&snapshot, NULL) || hitlane_scene_write_packed(scene, from, sizeof from, &packed_size, NULL);
}

// Makes one kind of call `times` times. Returns the seconds that took, or -1 if a call failed.
double timing_run(int kind, size_t count, int times) {
    struct timespec start, end;
    size_t found;
    unsigned failed = 0;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < times; i++) {
        if (kind == 0) failed |= hitlane_query_top_ids(query, scene, points, count, tops, NULL);
        if (kind == 1)
            failed |= hitlane_query_batch(query, scene, pointers, count, HITLANE_TAKE_ALL, ends, hits, 20 * MOST, &found, NULL);
        if (kind == 2) failed |= hitlane_query_top(query, scene, pointers[i], hits, NULL);
        if (kind == 3) failed |= hitlane_snapshot_refresh(snapshot, scene, NULL);
        if (kind == 4) failed |= ((volatile char *)memcpy(to, from, packed_size))[0] != from[0];
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return failed ? -1 : (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
}
