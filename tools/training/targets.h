// What a network should have said: TD(lambda), with as much of the luck taken out as can be measured.

enum { IMAGINED_REVEALS = 12 };

typedef struct {
  Features features;
  int seat;
  float before, after, error;       // the seat's chance to win, and how far `after` turned out too low
  float reveal_luck[MOST_PLAYERS];  // if the step ended a round
} Step;

static float share_of_win(const Table *t, int seat) {
  int equals = 0;
  for (int other = 0; other < t->rules.players; other++) {
    if (t->totals[other] < t->totals[seat]) return 0;
    equals += t->totals[other] == t->totals[seat];
  }
  return 1.0f / equals;
}

// A rule of thumb is enough here: real and imagined reveals are alike, so any rule's luck averages zero.
static void add_rough_chances(float *sums, float weight, const Table *t, float unit) {
  float lowest = 1e9f, highest = -1e9f, shares[MOST_PLAYERS], whole = 0;
  for (int seat = 0; seat < t->rules.players; seat++)
    lowest = smaller(lowest, t->totals[seat]), highest = larger(highest, t->totals[seat]);
  float rounds = 1 + larger(0, t->rules.target - highest) / unit / 30;
  if (t->rules.rounds) rounds = smaller(rounds, larger(1, t->rules.rounds - t->round));
  for (int seat = 0; seat < t->rules.players; seat++) {
    float behind = chance_of((lowest - t->totals[seat]) / unit / 11 / __builtin_sqrtf(rounds));
    whole += shares[seat] = t->phase == GAME_OVER ? share_of_win(t, seat) : behind / (1 - behind);
  }
  for (int seat = 0; seat < t->rules.players; seat++) sums[seat] += weight * shares[seat] / whole;
}

// How much better each seat fared in the final reveal of these grids than with other cards face down.
static void find_reveal_luck(float *luck, const Sight *last, Table *t, int grids[][12]) {
  int players = t->rules.players, unseen[MOST_CARDS], count = 0, totals[MOST_PLAYERS];
  EACH_OPPONENT(last) totals[(t->finisher + o - last->opponents) % players] = o->total;
  totals[(t->finisher + players - 1) % players] = last->total;
  for (int at = 0; at < 12 * players; at++)
    if (grids[at / 12][at % 12] == DOWN) unseen[count++] = t->deck[at];
  for (int at = 0; !t->reshuffles && at < t->pile_size; at++) unseen[count++] = t->pile[at];
  add_rough_chances(luck, 1, t, last->deck->unit);
  Table imagined = *t;
  for (int reveal = 0; reveal < IMAGINED_REVEALS; reveal++) {
    shuffle(&t->chance, unseen, count);
    for (int at = 0, dealt = 0; at < 12 * players; at++)
      if (grids[at / 12][at % 12] == DOWN) imagined.deck[at] = unseen[dealt++];
    memcpy(imagined.grids, grids, sizeof imagined.grids);
    memcpy(imagined.totals, totals, players * sizeof(int));
    imagined.discards_size = 0;
    end_round(&imagined);
    add_rough_chances(luck, -1.0f / IMAGINED_REVEALS, &imagined, last->deck->unit);
  }
}

// A step's `before` is already a mean over its draws, so `after - before` is that turn's luck. A random or
// hasty move counts as luck too, and so the chances stay those of a table of experts.
static void find_errors(Step *steps, int count, const Table *t, float lambda) {
  for (Step *end = steps + count, *step = end - 1; step >= steps; step--) {
    Step *next = step + 1;
    float target = -step->reveal_luck[step->seat];
    for (; t->rules.players > 2 && next < end && next->seat != step->seat; next++) {
      target += (next->after - next->before) * smaller(1, step->after / larger(1e-6f, 1 - next->before));
      target -= next->reveal_luck[step->seat];
    }
    if (next < end) {
      float later = next->before + lambda * next->error;
      target += next->seat == step->seat ? later : 1 - later;
    } else {
      target = t->phase == GAME_OVER ? target + share_of_win(t, step->seat) : step->after;
    }
    step->error = target - step->after;
  }
}
