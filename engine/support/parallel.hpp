#pragma once

#include <cstddef>
#include <functional>

namespace damier {

// The cores that this process may use.
[[nodiscard]] int available_cores();

// Runs work(job, worker) for each job below `jobs`, handed out in order to up to `threads` workers, of which the
// caller is number 0. After an exception no further job starts, and the first one is thrown again here.
void parallel_for(std::size_t jobs, int threads, const std::function<void(std::size_t job, int worker)>& work);

}  // namespace damier
