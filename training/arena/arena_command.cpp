#include "training/arena/commands.hpp"
#include "training/arena/engine_words.hpp"
#include "training/arena/engines/plug_in_host.hpp"
#include "training/arena/match_flags.hpp"

namespace damier::arena {

int arena_command(Arguments arguments) {
  if (!arguments.empty() && arguments.front() == kHostCommand) return host_command(arguments.subspan(1));

  std::vector<std::vector<std::string>> engines;
  std::vector<std::string> for_each;
  bool gauntlet = false;
  CommandLine line(
      "damier-arena --engine KEY=VALUE... --engine KEY=VALUE... [options]",
      "Plays matches between checkers engines, as their referee. The keys of an engine:\n"
      "  cmd=PATH            the program or plug-in\n"
      "  name=NAME           what the results call it (default: the file's name)\n"
      "  protocol=P          uci (default), ugi, hub or checkerboard\n"
      "  option.NAME=VALUE   sets one of its options\n"
      "  arg=WORD            an argument for the program; may be repeated\n"
      "  dir=FOLDER          where it runs\n"
      "  movetime=, tc=, depth= or nodes=   a limit of its own, instead of the match's\n"
      "  exact=true          tells a plug-in that movetime is a limit, not an average",
      {"damier-arena --engine name=new cmd=./damier --engine name=old cmd=old/damier --tc 2+0.02 --sprt 0 10",
       "damier-arena --engine cmd=damier --engine cmd=other.so protocol=checkerboard option.book=0 \\\n"
       "      --movetime 50 --concurrency 2 --pdn games.pdn --json result.json"});
  line.word_groups("engine", "KEY=VALUE...", "an engine; two or more play all against all",
                   [&](Arguments words) { engines.emplace_back(words.begin(), words.end()); });
  line.word_groups("each", "KEY=VALUE...", "keys for every engine",
                   [&](Arguments words) { for_each.insert(for_each.end(), words.begin(), words.end()); });
  line.flag("gauntlet", gauntlet, "the first engine plays the others, who do not meet");
  MatchFlags flags(line);
  line.parse(arguments);
  if (engines.size() < 2 || engines.size() > kMaxEntrants)
    throw UsageError("a match needs from 2 to {} engines, each given by --engine", kMaxEntrants);

  for (std::vector<std::string>& words : engines) words.insert(words.begin(), for_each.begin(), for_each.end());
  // By this name the program is found even if its file is replaced during the match.
  MatchSettings settings = flags.settings(entrants_from(engines, flags.common_limits(), "/proc/self/exe"));
  settings.gauntlet = gauntlet;
  return run_match(settings);
}

}  // namespace damier::arena
