#pragma once

#include "protocol/cli/command_line.hpp"
#include "training/evolution/operators/operators.hpp"

namespace damier::evolution {

inline constexpr int kMaxIndividuals = 1000;

// The flags of selection, crossover and mutation, the same for every command that evolves something.
void add_operator_flags(CommandLine& line, Operators& operators);
// And those that only real genes have.
void add_step_flags(CommandLine& line, Operators& operators);

// Throws a UsageError if the operators contradict each other.
void check(const Operators& operators);

}  // namespace damier::evolution
