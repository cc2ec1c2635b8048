#include "kingman/infer/request.hpp"

#include "kingman/catalog/grid.hpp"
#include "kingman/error.hpp"
#include "kingman/number/parse.hpp"

namespace kingman {
namespace {

constexpr double kMaxGridSize = 10'000;
constexpr Count kMaxExtra = 10'000'000;
constexpr Count kMaxReplicates = 100'000'000;
constexpr long kMaxInferDigits = 300;

void check_grid_size(double size) {
  require_within_limit(size <= kMaxGridSize,
                       "the grid of t, theta, l and extra is past the limit of 10000 points");
}

/// θ, t and the spelling of numbers are read as `eval lineages` reads them.
void read_points(InferRequest& request, Flags& flags) {
  if (!flags.contains("t") && !flags.contains("generations")) {
    throw InputError("infer needs t, the time to look back to (or generations, ne and ploidy)");
  }
  const bool has_theta = flags.contains("theta") || flags.contains("mu");
  Flags shared{{"m", "1"}, {"stat", "mean"}};
  if (!has_theta) shared.emplace("theta", "1");
  for (const char* name : {"theta", "t", "generations", "mu", "ne", "ploidy", "digits", "decimals",
                           "round", "inputs", "threads"}) {
    if (auto text = take_flag(flags, name)) shared[name] = *std::move(text);
  }
  const Request lineages = parse_request("lineages", std::move(shared));
  check_grid_size(lineages.grid->size());
  const auto next = grid_items(lineages);
  while (const auto item = next()) {
    const Parameters& point = item->parameters;
    request.points.push_back(
        {has_theta ? std::optional(point.theta->value) : std::nullopt, point.t->value});
  }
  request.rounding = lineages.rounding;
  request.threads = lineages.threads;
  request.notes = lineages.notes;
  require_within_limit(request.rounding.count <= kMaxInferDigits, "infer is limited to 300 digits");
  request.pmf_digits = std::max(request.rounding.count, 1L);
}

void read_counts(std::vector<Count>& values, Flags& flags, const std::string& name, Count least,
                 Count limit) {
  const auto text = take_flag(flags, name);
  if (!text) return;
  std::optional<Axis> axis;
  naming_errors(name, [&] { axis.emplace(*text); });
  check_grid_size(axis->size());
  values.clear();
  for (const Axis::Run& run : axis->runs()) {
    for (Count index = 0; index < run.size; ++index) {
      Flags one{{name, run.at(index)}};
      values.push_back(*take_count(one, name, least, limit));
    }
  }
}

void read_level(InferRequest& request, Flags& flags) {
  const auto text = take_flag(flags, "level");
  if (!text) return;
  naming_errors("level", [&] { request.level = parse_rational(*text); });
  if (request.level <= 0 || request.level >= 1) {
    throw InputError("level must be between 0 and 1, such as 0.95");
  }
  const Rational least = pow(Rational(10), -12);
  require_within_limit(request.level >= least && 1 - request.level >= least,
                       "level is past the limit of 1e-12 from 0 or 1");
}

}  // namespace

InferRequest parse_infer_request(Flags flags) {
  InferRequest request;
  read_points(request, flags);
  read_counts(request.ls, flags, "l", 1, kMaxSampleGenes);
  read_counts(request.extras, flags, "extra", 0, kMaxExtra);
  check_grid_size(static_cast<double>(request.points.size() * request.ls.size() *
                                      std::max<std::size_t>(request.extras.size(), 1)));
  read_level(request, flags);
  if (const auto replicates = take_count(flags, "simulate", 1, kMaxReplicates)) {
    request.simulation = {*replicates, take_seed(flags)};
  }
  if (flags.contains("seed")) throw InputError("a seed is of use only with simulate");
  if (!flags.empty()) throw InputError("infer does not take " + flags.begin()->first);
  return request;
}

AlleleData take_alleles(const std::optional<std::string>& path, Flags& flags) {
  const auto counts = take_flag(flags, "counts");
  std::optional<DataForm> form;
  if (const auto name = take_flag(flags, "data")) form = parse_data_form(*name);
  if (path && counts) throw InputError("give either a file or counts, not both");
  if (path) return read_samples(LineReader::from_file(*path), form);
  if (!counts) throw InputError("infer needs a file of alleles (- is standard input), or counts");
  if (form && form != DataForm::counts)
    throw InputError("data tells the form of a file, not counts");
  AlleleData data;
  naming_errors("counts", [&] { data.samples.push_back(sample_of_counts(*counts)); });
  return data;
}

std::uint64_t take_seed(Flags& flags) {
  const auto text = take_flag(flags, "seed");
  if (!text)
    throw InputError("a seed is needed, such as --seed 1, so that the run can be repeated");
  Rational seed;
  naming_errors("seed", [&] { seed = parse_rational(*text); });
  if (!seed.is_integer() || seed < 0 || seed.numerator().bits() > 64) {
    throw InputError("seed must be a whole number from 0 to 2^64 - 1");
  }
  return fmpz_get_ui(seed.numerator().get());
}

}  // namespace kingman
