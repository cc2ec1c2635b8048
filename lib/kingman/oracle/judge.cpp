#include "kingman/oracle/judge.hpp"

#include "kingman/catalog/parallel.hpp"
#include "kingman/number/refine.hpp"

namespace kingman {
namespace {

constexpr std::size_t kRowsPerJob = 2048;
constexpr std::size_t kSitesPerJob = 16;

/// Applies a misreading to a site, and returns the factor for the values that it then gives.
Rational misread(Site& site, const Misreading& misreading) {
  Parameters& parameters = site.parameters;
  const Rational& factor = misreading.time_factor;
  if (parameters.theta) parameters.theta->value *= misreading.theta_factor;
  if (parameters.t) parameters.t->value *= factor;
  if (parameters.t || factor == 1) return 1;

  // The outcome itself is a time.
  for (Rational& x : site.x) x *= factor;
  switch (site.stat) {
    case Stat::pdf:
      return factor;
    case Stat::mean:
    case Stat::quantile:
    case Stat::interval:
      return 1 / factor;
    case Stat::variance:
      return pow(factor, -2);
    case Stat::moment:
      return pow(factor, -*parameters.order);
    default:
      return 1;
  }
}

bool is_better(const Verdict& a, const Verdict& b) {
  return std::tuple(!a.passed, !a.correctly_rounded, a.absolute) <
         std::tuple(!b.passed, !b.correctly_rounded, b.absolute);
}

}  // namespace

Judge::Judge(Flags& flags) : tolerance_(flags), threads_(take_threads(flags)) {
  const std::string inputs = take_flag(flags, "inputs").value_or("either");
  if (inputs != "decimal" && inputs != "binary64" && inputs != "either") {
    throw InputError("inputs must be decimal, binary64 or either");
  }
  if (inputs == "binary64") inputs_ = Inputs::binary64;
  tries_binary64_too_ = inputs == "either";
}

std::vector<Verdict> Judge::verdicts_at(const Results& results, Site site, RowSpan rows,
                                        const Misreading& misreading) const {
  const Rational factor = misread(site, misreading);
  const Evaluator evaluator(results.entry(), site.stat, site.parameters, misreading.route);
  const bool has_outcomes = results.has_outcomes(site.stat);
  const auto outcomes = [&](Count first, Count last) -> Outcomes {
    if (has_outcomes) return Range{first + misreading.x_shift, last + misreading.x_shift};
    return site.x.empty() ? Outcomes() : site.x;
  };
  const auto enclose = [&](const Outcomes& xs, Precision bits) {
    std::vector<Enclosure> values = evaluator.enclose(xs, bits);
    for (Enclosure& value : values) {
      if (factor != 1 && value.infinite == 0) value = value * factor;
    }
    return values;
  };
  const Precision first = tolerance_.first_precision();
  const auto decide = [&](const ResultRow& row, const Enclosure& truth) {
    const Claim claim = read_claim(results.value(row));
    const double half_unit = results.digits().half_unit(claim.nearest);
    const Outcomes x = outcomes(row.x, row.x);
    const auto index = static_cast<std::size_t>(has_outcomes ? 0 : row.x);
    const auto rounded = try_round(truth, Rounding::binary64());
    const double nearest =
        rounded ? rounded->binary64
                : evaluator.round(x, Rounding::binary64())[index].binary64 * factor.estimate();
    if (const auto verdict = tolerance_.compare(claim, half_unit, truth, nearest, first)) {
      return *verdict;
    }
    return refine({2 * first}, [&](Precision bits) {
      return tolerance_.compare(claim, half_unit, enclose(x, bits)[index], nearest, bits);
    });
  };

  std::vector<Verdict> verdicts;
  verdicts.reserve(rows.size());
  for (std::size_t start = 0, end = 0; start < rows.size(); start = end) {
    checkpoint();
    for (++end; end < rows.size() && rows[end].x <= rows[end - 1].x + 4;) ++end;
    const Count origin = has_outcomes ? rows[start].x : 0;
    const auto truths = enclose(outcomes(origin, rows[end - 1].x), first);
    for (const ResultRow& row : rows.subspan(start, end - start)) {
      verdicts.push_back(decide(row, truths[static_cast<std::size_t>(row.x - origin)]));
    }
  }
  return verdicts;
}

std::vector<Verdict> Judge::verdicts(const Results& results, const Site& site, RowSpan rows,
                                     const Misreading& misreading) const {
  std::vector<Verdict> best = verdicts_at(results, site, rows, misreading);
  for (Verdict& verdict : best) verdict.inputs = inputs_;
  const auto is_perfect = [](const Verdict& row) { return row.passed && row.correctly_rounded; };
  if (!tries_binary64_too_ || std::all_of(best.begin(), best.end(), is_perfect)) return best;
  try {
    const Site in_doubles = results.site(rows.front().site, Inputs::binary64);
    if (in_doubles.parameters == site.parameters && in_doubles.x == site.x) return best;
    std::vector<Verdict> other = verdicts_at(results, in_doubles, rows, misreading);
    for (std::size_t row = 0; row < best.size(); ++row) {
      other[row].inputs = Inputs::binary64;
      if (is_better(other[row], best[row])) best[row] = other[row];
    }
    return best;
  } catch (const Error&) {  // as doubles, frequencies may not sum to 1, or t may cross its limit
    return best;
  }
}

void Judge::judge(const Results& results, RowSpan rows, const Take& take,
                  const Misreading& misreading) const {
  struct Part {
    RowSpan rows;
    Site site;
    std::vector<Verdict> verdicts;
  };
  const auto judge_part = [&](Part& part) {
    part.site = results.site(part.rows.front().site, inputs_);
    try {
      part.verdicts = verdicts(results, part.site, part.rows, misreading);
    } catch (const Error&) {
      if (misreading == Misreading{})
        naming_errors(results.row_flags(part.rows.front()), [] { throw; });
    }
  };
  run_in_order(threads_, [&]() -> Job {
    auto parts = std::make_shared<std::vector<Part>>();
    for (std::size_t size = 0;
         !rows.empty() && size < kRowsPerJob && parts->size() < kSitesPerJob;) {
      size += parts->emplace_back(Part{take_site(rows, kRowsPerJob)}).rows.size();
    }
    if (parts->empty()) return {};
    return [&, parts]() -> Delivery {
      std::for_each(parts->begin(), parts->end(), judge_part);
      return [&, parts] {
        for (const Part& part : *parts) {
          if (!part.verdicts.empty()) take(part.site, part.rows, part.verdicts);
        }
      };
    };
  });
}

}  // namespace kingman
