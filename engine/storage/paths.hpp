#pragma once

#include <optional>

#include "engine/storage/files.hpp"

// What a path leads to, and the temporary files beside it.
namespace damier {

// The absolute path at the end of all links, which need not exist. Throws an Error that names a circle of links.
[[nodiscard]] Path link_target(const Path& path);
// The descriptor of this process that a path such as /dev/stdout or /dev/fd/3 stands for. On Windows, which has no such
// files, we give /dev/stdin, /dev/stdout and /dev/stderr that meaning.
[[nodiscard]] std::optional<int> descriptor_named(const Path& path);
// A pipe, a device, or a descriptor whatever it is redirected to. It can be neither replaced nor read back.
[[nodiscard]] bool is_stream(const Path& path);
// Whether both lead to one plain file, by any link or descriptor.
[[nodiscard]] bool are_one_file(const Path& one, const Path& other);

// With the home folder in the place of a "~/" at its start, as in a shell.
[[nodiscard]] std::string with_home_expanded(std::string_view path);

// The file's path with a suffix, and with its own name cut short if the two would be too long for a file system.
[[nodiscard]] Path with_suffix(const Path& file, std::string_view suffix);

// "NAME.<16 random hexadecimal digits>.tmp".
[[nodiscard]] Path temporary_for(const Path& file);
[[nodiscard]] bool is_temporary_for(const Path& file, const Path& candidate);
// Removes those that a killed program left. The caller holds a lock that keeps other writers of the file away.
void remove_temporaries_for(const Path& file);

}  // namespace damier
