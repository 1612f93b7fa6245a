#pragma once

#include <algorithm>
#include <bit>

#include "engine/rules/legal_moves.hpp"
#include "engine/rules/score.hpp"

namespace damier {

// The steps that these kings need in all to come within two of a target.
[[nodiscard]] inline int steps_to_close_in(Squares kings, Squares targets) {
  if (targets.none()) return 0;
  int steps = 0;
  Squares near = targets | targets.neighbours();
  for (near |= near.neighbours(); (kings - near).any(); near |= near.neighbours()) steps += (kings - near).count();
  return steps;
}

// The proof number of a position that has not been searched (df-pn+): about how large its proof would be, in any unit.
// The position is quiet, and `score` is the prover's. A score says who wins but not how soon, which the other terms do.
// The weights were fitted by SPSA to the nodes that proofs took.
[[nodiscard]] inline float estimated_proof_size(const Position& position, Colour prover, Score score) {
  // In hundredths of a doubling. A score counts most where it says whether there is a win at all.
  constexpr Score kLowScore = -30, kHighScore = 145, kMaxScore = 1000;
  constexpr int kPerTenPoints = -35, kPerTenOtherPoints = -5, kDecided = -300;
  constexpr int kPerDefender = 185, kThreeDefenders = 120, kPerPiece = 85, kPerKing = -90, kBeingAhead = 70;
  constexpr int kHavingTheMove = -95, kThreatened = 55, kThreatening = -110;
  constexpr int kPerDefence = 7, kPerEscape = 8, kPerStepAway = 35, kPerOwnTempo = -8, kPerDefendersTempo = 4;

  const bool is_to_move = position.side == prover;
  const Position passed = position.passed(), &defending = is_to_move ? passed : position;
  const Squares own = defending.other, defenders = defending.own, kings = position.kings;

  const Score steep = std::clamp(score, kLowScore, kHighScore);
  int exponent = (kPerTenPoints * steep + kPerTenOtherPoints * (std::clamp(score, -kMaxScore, kMaxScore) - steep)) / 10;
  if (is_decisive(score)) exponent += score > 0 ? kDecided : -kDecided;

  exponent += kPerDefender * defenders.count() + (defenders.count() >= 3 ? kThreeDefenders : 0);
  exponent += kPerPiece * own.count() + kPerKing * (own & kings).count();
  if (own.count() > defenders.count()) exponent += kBeingAhead;
  if (is_to_move) exponent += kHavingTheMove;
  if (must_capture(passed)) exponent += is_to_move ? kThreatened : kThreatening;

  exponent += kPerEscape * ((defenders & kings).neighbours() & (position.vacant() - own.neighbours())).count();
  exponent += kPerStepAway * steps_to_close_in(own & kings, defenders);
  exponent += kPerOwnTempo * steps_to_crown(own - kings, prover);
  exponent += kPerDefendersTempo * steps_to_crown(defenders - kings, defending.side);

  int defences = 1;
  for (const Direction direction : kDirections) defences += steppers(defending, direction).count();
  exponent += kPerDefence * defences;
  // A float's bits are its logarithm, near enough, and the same on every machine.
  return static_cast<float>(defences) * std::bit_cast<float>((127 << 23) + exponent * ((1 << 23) / 100));
}

}  // namespace damier
