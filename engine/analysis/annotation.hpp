#pragma once

#include "engine/analysis/judgement.hpp"

namespace damier::analysis {

// The game with a score after each move, a mark and the better line on each poor one, and a summary before the first.
// There is a judgement for each ply of the main line. What an earlier analysis wrote is replaced; all that the owner
// wrote stays.
[[nodiscard]] pdn::Record annotated(pdn::Record record, std::span<const Judgement> judgements);

}  // namespace damier::analysis
