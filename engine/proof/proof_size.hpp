#pragma once

#include <algorithm>
#include <bit>

#include "engine/rules/legal_moves.hpp"
#include "engine/rules/score.hpp"

namespace damier {

// The proof number of a position that has not been searched (df-pn+): about how large its proof would be, in any unit.
// The position is quiet, and `score` is the prover's. The weights were fitted by SPSA to the nodes that proofs took.
[[nodiscard]] inline float estimated_proof_size(const Position& position, Colour prover, Score score) {
  // In hundredths of a doubling. A score counts most where it says whether there is a win at all.
  constexpr Score kLowScore = -25, kHighScore = 160, kMaxScore = 1000;
  constexpr int kPerPoint = 4, kPerDefender = 170, kPerDefendingKing = 80, kPerPiece = 90, kPerKing = -115;
  constexpr int kHavingTheMove = -50, kThreatened = 70;

  const bool is_to_move = position.side == prover;
  const Position passed = position.passed(), &defending = is_to_move ? passed : position;
  const Score steep = std::clamp(score, kLowScore, kHighScore);
  int exponent = -kPerPoint * steep - (std::clamp(score, -kMaxScore, kMaxScore) - steep) * 2 / 3;
  exponent += kPerDefender * defending.own.count() + kPerDefendingKing * (defending.own & position.kings).count();
  exponent += kPerPiece * defending.other.count() + kPerKing * (defending.other & position.kings).count();
  if (is_to_move) exponent += kHavingTheMove;
  if (must_capture(passed)) exponent += is_to_move ? kThreatened : -kThreatened;

  int defences = 1;
  for (const Direction direction : kDirections) defences += steppers(defending, direction).count();
  // A float's bits are its logarithm, near enough, and the same on every machine.
  return static_cast<float>(defences) * std::bit_cast<float>((127 << 23) + exponent * ((1 << 23) / 100));
}

}  // namespace damier
