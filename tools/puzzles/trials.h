// Every move meets the same imagined tables, and `play_on` ends the round. Define it, and include imagine.h, first.
// For each move, `results` gets its share of lower scores and its mean chance to win the game after the round.
void trials(void *player, Table *position, const int *moves, int count, int tries, double (*results)[2]) {
  Table *t = table_of(player, position);
  int seat = position->seat;
  for (int tried = 0; tried < tries; tried++) {
    shuffle_unseen(position);
    for (int at = 0; at < count; at++) {
      copy_position(t, position);
      for (play(t, moves[at]); t->phase < ROUND_OVER;) play_on(player, t);
      int mine = t->totals[seat] - position->totals[seat], theirs = t->totals[!seat] - position->totals[!seat];
      results[at][0] += (mine < theirs ? 1 : mine == theirs ? 0.5 : 0) / tries;
      results[at][1] += worth_of_totals(t, seat) / tries;
    }
  }
}
