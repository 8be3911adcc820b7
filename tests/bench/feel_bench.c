// Netcode quality over good and bad links, in simulated time: the same on any machine.
#include "tests/lab/netcode_metrics.h"

#include <stdio.h>

enum { SEEDS = 5 };

static void print_row(LinkQuality quality, double frames_per_second) {
    double uneven = 0;
    double path_error = 0;
    CorrectionStats alone = {0};
    CorrectionStats fight = {0};
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        const NetcodeTrial trial = {quality, frames_per_second, seed};
        uneven += measure_uneven_frames(trial) / SEEDS;
        path_error += measure_path_error(trial) / SEEDS;
        const CorrectionStats stats = measure_corrections(trial, 0);
        alone.snapshots += stats.snapshots;
        alone.corrections += stats.corrections;
        const CorrectionStats crowded = measure_corrections(trial, 15);
        fight.snapshots += crowded.snapshots;
        fight.corrections += crowded.corrections;
        fight.median += crowded.median / SEEDS;
        fight.p90 += crowded.p90 / SEEDS;
    }
    printf("%4.0f ms +-%2.0f %2.0f%% %4.0f | %6.2f%% | %5.2f u | %5.2f%% | %5.1f%%, median %.2f u, "
           "p90 %.1f u\n",
           quality.round_trip * 1000, quality.jitter * 1000, quality.loss * 100, frames_per_second,
           uneven * 100, path_error, 100 * (double)alone.corrections / (double)alone.snapshots,
           100 * (double)fight.corrections / (double)fight.snapshots, fight.median, fight.p90);
}

int main(void) {
    static const LinkQuality LINKS[] = {{0.002, 0.001, 0}, {0.04, 0.01, 0.02}, {0.1, 0.02, 0.05}};
    printf("link, frames/s | uneven frames | path error, p95 | corrected alone | among 16\n");
    for (int32_t i = 0; i < COUNT_OF(LINKS); i++) {
        print_row(LINKS[i], 60);
        print_row(LINKS[i], 144);
    }
    static const LinkQuality FAR[] = {{0.15, 0, 0}, {0.15, 0.01, 0.02}, {0.15, 0.02, 0.05}};
    for (int32_t i = 0; i < COUNT_OF(FAR); i++) {
        const NetcodeTrial trial = {FAR[i], 60, 1};
        printf("laser hits in 100 at 150 ms +-%.0f %.0f%%: %d, and %d without lag compensation\n",
               FAR[i].jitter * 1000, FAR[i].loss * 100, measure_laser_hits(trial, true),
               measure_laser_hits(trial, false));
    }
    return EXIT_DONE;
}
