// The speed baseline and a second opinion on values:
// the paper's experiment as a capable C++ programmer first writes it.
// Bitboards, float weights, std::tanh, fail-soft alpha-beta at depth 4, one thread.
//   g++ -O2 -std=c++20 plain_paper.cpp -o plain_paper
//   plain_paper games N [SEED]    games/s and evaluations/s
//   plain_paper values WEIGHTS    the evaluation and the depth-4 value of each position on stdin
//   plain_paper perft DEPTH
#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

// Bit i is square i + 1 as seen by the side to move, whose men go towards higher bits.
struct Board {
  uint32_t own = 0x00000fff, other = 0xfff00000, kings = 0;
};
struct Children {
  std::array<Board, 64> at;
  int size = 0;
};

int step[32][4];  // Two forward directions, then two backward; -1 off the board.
int row(int square) { return square / 4; }
int column(int square) { return 2 * (square % 4) + (row(square) % 2 == 0); }

uint32_t reversed(uint32_t x) {
  x = (x >> 1 & 0x55555555) | (x & 0x55555555) << 1;
  x = (x >> 2 & 0x33333333) | (x & 0x33333333) << 2;
  x = (x >> 4 & 0x0f0f0f0f) | (x & 0x0f0f0f0f) << 4;
  return __builtin_bswap32(x);
}

void add(Children& out, Board b, int from, int to, uint32_t taken) {
  const bool king = (b.kings >> from & 1) || to >= 28;
  b.own = (b.own & ~(1u << from)) | 1u << to;
  b.kings = (b.kings & ~(1u << from) & ~taken) | uint32_t{king} << to;
  out.at[out.size++] = {reversed(b.other & ~taken), reversed(b.own), reversed(b.kings)};
}

void jumps(Children& out, const Board& b, int from, int at, uint32_t taken) {
  const uint32_t occupied = (b.own | b.other) & ~(1u << from);
  bool went_on = false;
  for (int d = 0; d < (b.kings >> from & 1 ? 4 : 2); ++d) {
    const int over = step[at][d];
    if (over < 0 || !((b.other & ~taken) >> over & 1)) continue;
    const int to = step[over][d];
    if (to < 0 || occupied >> to & 1) continue;
    went_on = true;
    jumps(out, b, from, to, taken | 1u << over);
  }
  if (!went_on && taken) add(out, b, from, at, taken);
}

void generate(Children& out, const Board& b) {
  for (uint32_t m = b.own; m; m &= m - 1) jumps(out, b, std::countr_zero(m), std::countr_zero(m), 0);
  if (out.size) return;
  for (uint32_t m = b.own; m; m &= m - 1) {
    const int from = std::countr_zero(m);
    for (int d = 0; d < (b.kings >> from & 1 ? 4 : 2); ++d)
      if (const int to = step[from][d]; to >= 0 && !((b.own | b.other) >> to & 1)) add(out, b, from, to, 0);
  }
}

uint64_t perft(const Board& b, int depth) {
  Children c;
  generate(c, b);
  if (depth == 1) return c.size;
  uint64_t leaves = 0;
  for (int i = 0; i < c.size; ++i) leaves += perft(c.at[i], depth - 1);
  return leaves;
}

constexpr int kWeights = 5046;
constexpr int kMaxForced = 16;  // Kings that shuttle can be forced for ever.
std::vector<std::vector<int>> sub_boards;
uint64_t evaluations = 0;

struct Player {
  std::vector<float> weight = std::vector<float>(kWeights);
  float king = 2;

  float evaluate(const Board& b) const {
    ++evaluations;
    float input[32], first[91], second[40], third[10];
    for (int s = 0; s < 32; ++s)
      input[s] = (int(b.own >> s & 1) - int(b.other >> s & 1)) * (b.kings >> s & 1 ? king : 1);
    const float* w = weight.data();
    for (int n = 0; n < 91; ++n) {
      float sum = *w++;
      for (int s : sub_boards[n]) sum += *w++ * input[s];
      first[n] = std::tanh(sum);
    }
    for (float& node : second) node = std::tanh(std::inner_product(first, first + 91, w + 1, *w)), w += 92;
    for (float& node : third) node = std::tanh(std::inner_product(second, second + 40, w + 1, *w)), w += 41;
    return std::tanh(std::inner_product(third, third + 10, w + 1, *w) + std::accumulate(input, input + 32, 0.f));
  }

  // A move is forced when it is the only one. The first, third, fifth... along a line each add two plies.
  float search(const Board& b, int depth, int forced, float alpha, float beta, Board* best = nullptr) const {
    Children c;
    generate(c, b);
    if (c.size == 0) return -1;
    if (c.size == 1 && forced < kMaxForced && forced++ % 2 == 0) depth += 2;
    if (depth <= 0) return evaluate(b);
    float value = -2;
    for (int i = 0; i < c.size && value < beta; ++i) {
      const float score = -search(c.at[i], depth - 1, forced, -beta, -std::max(alpha, value));
      if (score <= value) continue;
      value = score;
      if (best) *best = c.at[i];
    }
    return value;
  }
};

void play(const Player& black, const Player& white) {
  Board b;
  for (int ply = 0; ply < 200; ++ply) {
    const Player& mover = ply % 2 ? white : black;
    Children c;
    generate(c, b);
    if (c.size == 0) return;
    Board next = c.at[0];
    if (c.size > 1) mover.search(b, 4, 0, -2, 2, &next);
    b = next;
  }
}

// Games between networks as the first generation has them. Mutation and selection cost next to nothing.
void time_games(int games, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<Player> players(30);
  for (Player& p : players)
    for (float& w : p.weight) w = std::uniform_real_distribution<float>(-0.2f, 0.2f)(random);
  const auto start = std::chrono::steady_clock::now();
  for (int game = 0; game < games; ++game) play(players[game % 30], players[(game + 1 + random() % 29) % 30]);
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  std::printf("evaluations/game %.0f\nevaluations/s %.0f\ngames/s %.3f\n", double(evaluations) / games,
              evaluations / seconds, games / seconds);
}

// Reads positions as 32 characters from the mover's side (o/O own man/king, x/X the other's, . empty).
int print_values(const char* weights_path) {
  Player player;
  std::ifstream file(weights_path);
  file >> player.king;
  for (float& w : player.weight) file >> w;
  if (!file) return std::fputs("expected the king's value and 5046 weights\n", stderr), 2;
  for (std::string text; std::cin >> text && text.size() == 32;) {
    Board b{0, 0, 0};
    for (int s = 0; s < 32; ++s) {
      b.own |= uint32_t{text[s] == 'o' || text[s] == 'O'} << s;
      b.other |= uint32_t{text[s] == 'x' || text[s] == 'X'} << s;
      b.kings |= uint32_t{text[s] == 'O' || text[s] == 'X'} << s;
    }
    std::printf("%.6f %.6f\n", player.evaluate(b), player.search(b, 4, 0, -2, 2));
  }
  return 0;
}

int main(int argc, char** argv) {
  for (int s = 0; s < 32; ++s)
    for (int d = 0; d < 4; ++d) {
      const int r = row(s) + (d < 2 ? 1 : -1), c = column(s) + (d % 2 ? 1 : -1);
      step[s][d] = r < 0 || r > 7 || c < 0 || c > 7 ? -1 : 4 * r + c / 2;
    }
  for (int size = 3; size <= 8; ++size)
    for (int top = 0; top + size <= 8; ++top)
      for (int left = 0; left + size <= 8; ++left) {
        auto& squares = sub_boards.emplace_back();
        for (int s = 0; s < 32; ++s)
          if (row(s) >= top && row(s) < top + size && column(s) >= left && column(s) < left + size)
            squares.push_back(s);
      }
  const std::string command = argc > 2 ? argv[1] : "";
  if (command == "perft") return std::printf("%llu\n", (unsigned long long)perft({}, std::stoi(argv[2]))) < 0;
  if (command == "values") return print_values(argv[2]);
  if (command != "games")
    return std::fputs("usage: plain_paper games N [SEED] | values WEIGHTS | perft DEPTH\n", stderr), 2;
  time_games(std::stoi(argv[2]), argc > 3 ? std::stoi(argv[3]) : 1);
}
