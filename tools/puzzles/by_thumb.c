// Trials in which both players go by rules of thumb, which owe the expert nothing.
#include "../benchmarks/_rollouts/opponent.c"

static Table *table_of(void *player, const Table *position) {
  static Table table;
  table = *position;
  return &table;
}

static void play_on(void *player, Table *t) { play(t, by_thumb(t)); }

#include "trials.h"
