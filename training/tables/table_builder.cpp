#include "training/tables/table_builder.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "engine/endgames/solver/unfinished_table.hpp"

namespace damier {
namespace {

// With the results of a round, these keep a machine within 8 GB. Its ranks share them.
constexpr std::uint64_t kWorkingBytes = std::uint64_t{4} << 30;
constexpr int kCacheMegabytes = 2048;
// A round's results are held in memory, and exchanged between the ranks.
constexpr std::uint64_t kBytesToSolveInARound = std::uint64_t{3} << 30;

// A subslice and its mirror are one job, which goes by the name of the lesser.
Subslice job_for(const Subslice& subslice) { return std::min(subslice, subslice.mirrored()); }

class TableWork {
 public:
  TableWork(const TableBuild& build, const WorkerPool& pool, Progress& progress)
      : build_(build),
        pool_(pool),
        progress_(progress),
        ranks_(pool.gather(0).size()),
        solved_([this](const Slice& slice) { return TableFile::on_disk(slice, build_.folder); },
                kCacheMegabytes / WorkerPool::ranks_on_this_machine()) {}

  void build() {
    on_root([&] {
      for (const Slice& slice : build_.slices) {
        if (!is_divided(slice)) continue;
        if (const std::optional<std::string> damage = unfinished(slice).begin({true, build_.distances}))
          progress_.note(fmt::format("error: {}; beginning it again", *damage));
      }
    });
    for (const Slice& slice : build_.slices) {
      if (!is_divided(slice)) {
        lacking_.insert({slice});
        continue;
      }
      const TableFile so_far = unfinished(slice).open();
      for (const TableFile::Section& section : so_far.sections())
        if (section.length == 0) lacking_.insert(section.subslice);
    }
    for_each_round([&](const std::vector<Subslice>& round) { build_round(round); });
  }

  void verify() {
    std::map<Slice, TableFile> files;
    for (const Slice& slice : build_.slices) {
      const TableFile& file = files.emplace(slice, TableFile::on_disk(slice, build_.folder)).first->second;
      for (const TableFile::Section& section : file.sections()) lacking_.insert(section.subslice);
      solved_.add(file);
    }
    const auto solve_and_compare = [&](const Subslice& job, int threads) {
      const bool distances =
          files.at(job.slice).layout().distances || files.at(job.slice.mirrored()).layout().distances;
      std::vector<SolvedSubslice> results = solve(job, distances, threads);
      for (SolvedSubslice& result : results)
        require_pages(files.at(result.subslice.slice), result.subslice, std::exchange(result.pages, {}));
      return results;
    };
    std::map<Slice, OutcomeCounts> counts;
    for_each_round([&](const std::vector<Subslice>& round) {
      for (const SolvedSubslice& result : run(round, solve_and_compare)) counts[result.subslice.slice] += result.counts;
    });
    for (const auto& [slice, file] : files)
      if (counts[slice] != file.counts()) throw Error("{}: its counts are wrong", file.name().string());
  }

 private:
  using Solve = std::function<std::vector<SolvedSubslice>(const Subslice& job, int threads)>;

  [[nodiscard]] bool is_divided(const Slice& slice) const { return slice.pieces() > build_.max_undivided_pieces; }
  [[nodiscard]] UnfinishedTable unfinished(const Slice& slice) const { return {slice, build_.folder}; }
  [[nodiscard]] bool lacks_part_of(const Slice& slice) const {
    const auto first = lacking_.lower_bound({slice});
    return first != lacking_.end() && first->slice == slice;
  }

  // The other ranks wait for it.
  void on_root(const std::function<void()>& work) const {
    (void)pool_.broadcast([&] {
      work();
      return std::string();
    });
  }

  static void require_pages(const TableFile& file, const Subslice& subslice, const std::vector<std::string>& pages) {
    const TableFile::Section& section = file.section(subslice);
    for (std::uint32_t page = 0; page < section.pages; ++page)
      if (file.page(section.first_page + page) != expand_page(pages[page]))
        throw Error("{}: page {} does not follow from its successors", file.name().string(), section.first_page + page);
  }

  // Slices with as many pieces and as many men do not lead to each other, so their stages are solved together.
  void for_each_round(const std::function<void(const std::vector<Subslice>&)>& work) {
    std::map<std::array<int, 3>, std::set<Subslice>> stages;
    for (const Subslice& subslice : lacking_) {
      const Subslice job = job_for(subslice);
      if (stages[{job.slice.pieces(), job.slice.men(), job.stage()}].insert(job).second)
        all_work_ += bytes_to_solve(job);
    }
    for (const auto& [stage, jobs] : stages)
      for (const std::vector<Subslice>& round : in_rounds(jobs)) {
        for (const Subslice& job : round) solved_.prepare_for(job.slice);
        work(round);
      }
  }

  // A slice's jobs stay together, since its file grows by whole stages. An undivided slice has blocks enough for all of
  // a rank's threads, so a rank takes one at a time.
  [[nodiscard]] std::vector<std::vector<Subslice>> in_rounds(const std::set<Subslice>& jobs) const {
    std::vector<std::vector<Subslice>> rounds;
    std::uint64_t bytes = 0;
    for (const Subslice& job : jobs) {
      const bool is_full = !rounds.empty() && rounds.back().size() >= ranks_ &&
                           rounds.back().back().slice != job.slice &&
                           (bytes >= kBytesToSolveInARound || !is_divided(job.slice));
      if (rounds.empty() || is_full) {
        rounds.emplace_back();
        bytes = 0;
      }
      rounds.back().push_back(job);
      bytes += bytes_to_solve(job);
    }
    return rounds;
  }

  std::vector<SolvedSubslice> solve(const Subslice& job, bool distances, int threads) {
    std::uint64_t reported = 0;
    return solve_subslice(job, solved_, distances, threads, [&](double share) {
      const auto done = static_cast<std::uint64_t>(share * static_cast<double>(bytes_to_solve(job)));
      report(work_done_ += done - std::exchange(reported, done), job.slice);
    });
  }

  void report(std::uint64_t done, const Slice& slice) {
    if (pool_.is_root())
      progress_.update(static_cast<double>(done) / static_cast<double>(all_work_),
                       fmt::format("{} pieces, {}", slice.pieces(), slice.name()));
  }

  // The largest go first, as many at once as fit in memory. Threads that get no job help with the blocks of one.
  std::vector<SolvedSubslice> run(std::vector<Subslice> round, const Solve& solve_job) {
    std::ranges::stable_sort(round, std::greater{}, bytes_to_solve);
    std::vector<SolvedSubslice> results;
    for (std::span<const Subslice> left = round; !left.empty();) {
      const std::uint64_t memory = kWorkingBytes / WorkerPool::ranks_on_this_machine();
      const auto fitting = static_cast<std::size_t>(std::max<std::uint64_t>(1, memory / bytes_to_solve(left.front())));
      // The ranks must agree, though their machines differ.
      const std::size_t own_count = fitting < static_cast<std::size_t>(build_.threads) ? fitting * ranks_ : left.size();
      const std::size_t count = std::min(left.size(), std::ranges::min(pool_.gather(own_count)));

      const std::span<const Subslice> jobs = left.first(count);
      const int threads = pool_.threads_for_each_of(static_cast<int>(count));
      std::uint64_t done = work_done_;
      for (std::vector<SolvedSubslice>& pair :
           pool_(count, [&](std::size_t job) { return solve_job(jobs[job], threads); }))
        std::ranges::move(pair, std::back_inserter(results));
      for (const Subslice& job : jobs) done += bytes_to_solve(job);
      report(work_done_ = done, jobs.back().slice);
      left = left.subspan(count);
    }
    return results;
  }

  void build_round(const std::vector<Subslice>& round) {
    std::set<Slice> divided;
    for (const Subslice& job : round)
      if (is_divided(job.slice)) divided.insert({job.slice, job.slice.mirrored()});
    for (const Slice& slice : divided)
      solved_.add(lacks_part_of(slice) ? unfinished(slice).open() : TableFile::on_disk(slice, build_.folder));

    const auto solve_job = [&](const Subslice& job, int threads) { return solve(job, build_.distances, threads); };
    std::map<Slice, std::vector<SolvedSubslice>> grown;
    for (SolvedSubslice& result : run(round, solve_job))
      if (lacking_.erase(result.subslice) > 0) grown[result.subslice.slice].push_back(std::move(result));
    on_root([&] {
      for (const auto& [slice, results] : grown) {
        if (is_divided(slice))
          unfinished(slice).extend(results);
        else
          replace_file(build_.folder / table_file_name(slice), undivided_file_bytes(results.front(), build_.distances));
        if (!lacks_part_of(slice)) TableFile::on_disk(slice, build_.folder).check_every_page();
      }
    });

    std::erase_if(divided, [&](const Slice& slice) { return lacks_part_of(slice); });
    for (const Slice& slice : divided) solved_.add(TableFile::on_disk(slice, build_.folder));
    on_root([&] {
      for (const Slice& slice : divided) unfinished(slice).remove();
    });
  }

  const TableBuild& build_;
  const WorkerPool& pool_;
  Progress& progress_;
  const std::size_t ranks_;
  SolvedSlices solved_;
  std::set<Subslice> lacking_;
  std::uint64_t all_work_ = 0;
  std::atomic<std::uint64_t> work_done_ = 0;
};

}  // namespace

void build_tables(const TableBuild& build, const WorkerPool& pool, Progress& progress) {
  TableWork(build, pool, progress).build();
}

void verify_tables(const TableBuild& build, const WorkerPool& pool, Progress& progress) {
  TableWork(build, pool, progress).verify();
}

}  // namespace damier
