#pragma once

namespace damier {

// From now on Ctrl-C and SIGTERM only raise a flag, so that work can stop at a clean place, and a blocked read
// returns with EINTR. The same signal a second time ends the program at once.
void catch_interrupts();

[[nodiscard]] bool interrupted();

}  // namespace damier
