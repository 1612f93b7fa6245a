// Debian has fmt as a shared library only, and the engine has to stay one file. So fmt is compiled here, once, from its
// headers, and every other source includes only the light <fmt/core.h>.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace damier {

// Taking their addresses makes the compiler emit the functions that <fmt/core.h> calls.
[[gnu::used]] constexpr std::string (*kFormat)(fmt::string_view, fmt::format_args) = fmt::vformat;
[[gnu::used]] constexpr auto* kAssertFail = fmt::detail::assert_fail;

}  // namespace damier
