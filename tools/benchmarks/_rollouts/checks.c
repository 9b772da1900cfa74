// Puts the expert's estimates to the test, with the trainer's copy of it in every seat.
#include "../../training/selfplay.c"
#include "imagine.h"

// The expert's move in the middle of a turn.
static int next_move(Learner *learner, Table *t) {
  Search *s = &learner->search;
  int holding = t->phase == TAKEN || t->phase == DRAWN, slots[12];
  if (holding) t->discards[t->discards_size++] = t->hand;  // so that it counts as seen
  int top = t->discards[t->discards_size - 1];
  prepare(s, learner->weights, t, &learner->deck);
  t->discards_size -= holding;
  if (t->phase == TRIPLE) return planned_move(s, NULL, t, top);
  int count = distinct_slots(s, slots);
  Option flip = best_flip(s, slots, count, top);
  if (!holding) return flip.move;
  Option swap = best_swap(s, slots, count, top, 0, 0);
  return t->phase == DRAWN && flip.value > swap.value ? DISCARD : swap.move;
}

// How much better one move ends the round than another, on the same imagined tables. No network scores the end.
double advantage(Learner *learner, Table *position, int move, int other, int pairs) {
  Table *t = &learner->table;
  double sum = 0;
  *t = *position;
  measure_deck(&learner->deck, &t->rules);
  for (int trial = 0; trial < 2 * pairs; trial++) {
    if (trial % 2 == 0) shuffle_unseen(position);
    copy_position(t, position);
    play(t, trial % 2 ? other : move);
    while (t->phase < ROUND_OVER)
      if (t->phase == CHOOSE) play_turn(learner, learner->weights, learner->steps, 0, 0);
      else play(t, next_move(learner, t));
    sum += (trial % 2 ? -1 : 1) * worth_of_totals(t, position->seat);
  }
  return sum / pairs;
}

// Play a game, and note the estimate before about one turn in `every`, with that seat's share of the win.
int forecasts(Learner *learner, const Rules *rules, int every, float (*noted)[2]) {
  Table *t = &learner->table;
  int count = 0, seats[MOST_STEPS];
  t->rules = *rules;
  measure_deck(&learner->deck, rules);
  for (start_game(t); t->phase != GAME_OVER;) {
    if (count == MOST_STEPS) return 0;
    if (t->phase == ROUND_OVER) play(t, DEAL);
    int wanted = t->phase == CHOOSE && !below(&t->chance, every);
    Plan plan;
    learner->patient = 1;  // an estimate holds no cost for waiting
    if (wanted) seats[count] = t->seat, noted[count++][0] = think(learner, learner->weights, t, &plan);
    learner->patient = 0;
    play_turn(learner, learner->weights, learner->steps, 0, 0);
  }
  for (int at = 0; at < count; at++) noted[at][1] = share_of_win(t, seats[at]);
  return count;
}

// The expert's move at a table of two, before any reshuffle. `seen` is laid out by `quick_expert`.
int quick_move(Learner *learner, const Rules *rules, const int *seen) {
  Table *t = &learner->table;
  Plan plan;
  if (!t->rules.size) t->rules = *rules, measure_deck(&learner->deck, rules);
  int *fields[] = {&t->round, &t->phase, &t->seat, &t->turns, &t->hand, &t->triple, &t->pile_size, &t->discards_size,
                   t->totals, t->totals + 1};
  for (size_t at = 0; at < sizeof fields / sizeof *fields; at++) *fields[at] = *seen++;
  memcpy(t->grids, seen, 2 * sizeof *t->grids);
  memcpy(t->discards, seen + 24, t->discards_size * sizeof(int));
  t->finisher = NOBODY;
  if (t->phase > CHOOSE) return next_move(learner, t);
  think(learner, learner->weights, t, &plan);
  return planned_move(&learner->search, &plan, t, 0);
}
