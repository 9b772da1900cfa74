// Trials in which both players are the trainer's copy of the expert.
#include "../benchmarks/_rollouts/checks.c"

static Table *table_of(Learner *learner, const Table *position) {
  learner->table = *position;
  measure_deck(&learner->deck, &position->rules);
  return &learner->table;
}

static void play_on(Learner *learner, Table *t) {
  if (t->phase == CHOOSE) play_turn(learner, learner->weights, learner->steps, 0, 0);
  else play(t, next_move(learner, t));
}

#include "trials.h"
