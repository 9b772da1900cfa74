// A network with one hidden layer. Its first half of units adds to the log-odds of winning, the second subtracts.
// Sums run in one fixed order and use no maths library, so that a seed gives the same weights on any processor.

typedef float Lanes __attribute__((vector_size(64), aligned(4)));
typedef int32_t Bits __attribute__((vector_size(64), aligned(4)));
enum { BLOCKS = UNITS / 16, MOST_FEATURES = 112 };
#define EACH_BLOCK _Pragma("GCC unroll 16") for (int block = 0; block < BLOCKS; block++)
#define INLINE static inline __attribute__((always_inline))

typedef struct { Lanes blocks[BLOCKS]; } Vector;
typedef struct { int count; int16_t rows[MOST_FEATURES]; float values[MOST_FEATURES]; } Features;

INLINE float larger(float a, float b) { return a > b ? a : b; }
INLINE float smaller(float a, float b) { return a < b ? a : b; }
INLINE float within(float x, float limit) { return smaller(limit, larger(-limit, x)); }

INLINE void add(Features *f, int row, float value) { f->rows[f->count] = row, f->values[f->count++] = value; }
INLINE void scalar(Features *f, int row, float value) { add(f, row, within(value, 8)); }

INLINE void ramp(Features *f, int row, float x) {
  float place = (x / (1 + __builtin_fabsf(x)) + 1) * (KNOTS / 2);
  int knot = place < KNOTS - 2 ? (int)place : KNOTS - 2;
  add(f, row + knot, 1 - (place - knot));
  add(f, row + knot + 1, place - knot);
}

INLINE Vector summed(Vector sum, const Vector *weights, const Features *f) {
  for (int at = 0; at < f->count; at++) EACH_BLOCK sum.blocks[block] += weights[f->rows[at]].blocks[block] * f->values[at];
  return sum;
}

#define POSITIVE(lanes) (~((Bits)(lanes) >> 31))

INLINE float log_odds(const Vector *hidden) {
  typedef float Four __attribute__((vector_size(16)));
  union { Lanes all; Four parts[4]; } sum = {{0}};
  EACH_BLOCK {
    Lanes active = (Lanes)((Bits)hidden->blocks[block] & POSITIVE(hidden->blocks[block]));
    sum.all = block < BLOCKS / 2 ? sum.all + active : sum.all - active;
  }
  Four four = (sum.parts[0] + sum.parts[1]) + (sum.parts[2] + sum.parts[3]);
  return (four[0] + four[1]) + (four[2] + four[3]);
}

INLINE float chance_of(float odds) {
  double step = within(odds, 30) / -256.0, power = 1 + step + step * step / 2;
  for (int squarings = 0; squarings < 8; squarings++) power *= power;
  return 1 / (1 + power);
}

static float estimate(const Vector *weights, const Features *f) {
  Vector hidden = summed((Vector){0}, weights, f);
  return chance_of(log_odds(&hidden));
}

// One step down the cross-entropy. `paces` lets the rows of rare features move further.
static void learn(Vector *weights, const float *paces, const Features *f, float target, float rate) {
  Vector hidden = summed((Vector){0}, weights, f), step;
  Lanes error = (Lanes){0} + rate * (target - chance_of(log_odds(&hidden)));
  EACH_BLOCK step.blocks[block] = (Lanes)((Bits)(block < BLOCKS / 2 ? error : -error) & POSITIVE(hidden.blocks[block]));
  for (int at = 0; at < f->count; at++) {
    Vector *row = weights + f->rows[at];
    float pace = f->values[at] * paces[f->rows[at]];
    EACH_BLOCK row->blocks[block] += step.blocks[block] * pace;
  }
}
