#include "kingman/lineages/choice.hpp"

#include <cmath>

#include "kingman/error.hpp"
#include "kingman/lineages/contour.hpp"
#include "kingman/lineages/hardware/contour.hpp"
#include "kingman/lineages/hardware/machine.hpp"
#include "kingman/lineages/hardware/series.hpp"
#include "kingman/lineages/series.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

/// States that share one series or contour. Rounding errors and memory grow with their number.
constexpr Count kBlock = 4096;
/// States that Arb takes at least, where the hardware declines.
constexpr Count kStretch = 48;
constexpr Count kMostNodes = 1'000'000;
/// In microseconds, as are all costs: what a method may take for one state when it is named.
constexpr double kPatience = 2e7;

double addition_cost(double bits) { return 0.025 + bits * 1e-5; }
double product_cost(double bits) { return 0.035 + 1.2e-3 * std::pow(bits / 64, 1.6); }

/// For one term of a block of `states`, per state.
double term_cost(double bits, Count states) {
  const double step = 2 * product_cost(bits) + 12 * addition_cost(bits);
  return step / static_cast<double>(states) + 2 * addition_cost(bits);
}

/// Per state.
double contour_cost(const Chain& chain, const Contour& contour, Precision bits) {
  const double working = static_cast<double>(bits) + contour.loss + 50;
  const double product = product_cost(working);
  const double gamma = (50 + working / 12) * product;
  double node = (chain.is_infinite() ? 2.5 : 4.5) * gamma;
  if (prefers_products(chain, contour.xs.first, static_cast<Precision>(working))) {
    node = gamma / 2 + 4 * static_cast<double>(chain.m - contour.xs.first) * product;
  }
  const double step = 2 * product + 4 * addition_cost(working);
  return static_cast<double>(contour.nodes + 3) *
         (node / static_cast<double>(contour.xs.size()) + step);
}

/// The series, if it costs less than this per state.
std::optional<SeriesPlan> series_within(double cost, const Chain& chain, Event event, Range xs,
                                        Precision bits) {
  const auto wanted = static_cast<double>(bits);
  // A series that loses L bits in large terms has at least L/8 of them.
  double most_terms = std::min(cost / term_cost(wanted, xs.size()), 1e9);
  if (most_terms > 1000) {
    double terms = 1000;
    while (terms * term_cost(wanted + terms / 8, xs.size()) < cost && terms < most_terms)
      terms *= 2;
    most_terms = terms;
  }
  const auto plan =
      plan_series(chain, event, xs.first, bits, static_cast<Count>(most_terms) + 8, HUGE_VAL);
  if (plan && static_cast<double>(plan->terms) * term_cost(wanted + plan->loss, xs.size()) < cost) {
    return plan;
  }
  return std::nullopt;
}

/// Encloses the first states of the range in ball arithmetic, and returns the last one done.
Count enclose_in_balls(const Chain& chain, Event event, Range xs, Precision bits,
                       LineageMethod method, std::span<Ball> values) {
  std::optional<SeriesPlan> series;
  std::optional<Contour> contour;
  if (method != LineageMethod::contour) {
    // No contour beats a series as cheap as this, so do not even plan one.
    const Contour ideal{event, {xs.first, std::min(xs.last, xs.first + 30)}, 0, 0, 0, bits / 4};
    const double cost = contour_cost(chain, ideal, bits);
    series =
        series_within(method == LineageMethod::series ? kPatience : cost, chain, event, xs, bits);
  }
  if (!series && method != LineageMethod::series) {
    contour = plan_contour(chain, event, xs, bits, kMostNodes, 30 + static_cast<double>(bits) / 2);
    const double cost = contour ? contour_cost(chain, *contour, bits) : 1e3 * kPatience;
    if (method != LineageMethod::contour) {
      series = series_within(cost, chain, event, xs, bits);
    } else if (cost > kPatience) {
      contour.reset();
    }
  }

  if (series) {
    // Term i comes from about i products of factors that carry i roundings each.
    const Precision guard = 2 * Integer(series->terms + xs.size()).bits() + 8;
    sum_series(chain, event, xs, bits + static_cast<Precision>(series->loss) + guard, values);
    return xs.last;
  }
  if (!contour) throw LimitError("the method asked for cannot reach these parameters");
  integrate_contour(chain, *contour, bits, values.first(contour->xs.size()));
  return contour->xs.last;
}

Range head(Range xs, Count size) { return xs.intersect({xs.first, xs.first + size - 1}); }

/// Encloses the whole range in ball arithmetic, with more bits wherever a plan fell short.
void refine_in_balls(const Chain& chain, Event event, Range xs, Precision bits,
                     LineageMethod method, std::span<Ball> values) {
  Precision extra = 0;
  for (Range open = xs; !open.empty();) {
    checkpoint();
    const Range block = head(open, kBlock);
    const Count last = enclose_in_balls(chain, event, block, bits + extra, method,
                                        values.subspan(open.first - xs.first, block.size()));
    while (open.first <= last && values[open.first - xs.first].accuracy() >= bits) ++open.first;
    // If an estimate is far off, give up: the caller sees that the balls are wide.
    if (extra > 8 * bits + 1000) open.first = last + 1;
    extra = open.first > last ? 0 : 2 * extra + 16;
  }
  for (Ball& value : values) {
    if (value.precision() > bits + 128) value = rounded(value, bits + 32);
  }
}

}  // namespace

Count enclose_in_hardware(const Chain& chain, Event event, Range xs, Precision bits,
                          std::span<Ball> values) {
  const Precision spare = hardware::kSeriesBits - bits;
  // The loss falls along a range, so only its first few states risk falling short.
  const auto most_loss = static_cast<double>(spare + (xs.size() > 16 ? 1 : 0));
  if (const auto plan =
          plan_series(chain, event, xs.first, bits + 10, hardware::kSeriesTerms - 4, most_loss)) {
    // Rounding errors grow along a block, so a more accurate one is shorter.
    const Count size = std::min(hardware::kSeriesStates, Count{8} << std::min(spare, Precision{8}));
    const Range block = head(xs, size);
    const bool is_done = hardware::sum_series(chain, event, block, bits, plan->terms + 4, values);
    return is_done ? block.size() : 0;
  }
  if (bits >= hardware::kContourBits) return 0;
  const auto contour =
      plan_contour(chain, event, head(xs, hardware::kContourStates), bits + 2,
                   hardware::kContourNodes, static_cast<double>(hardware::kContourBits - bits));
  if (!contour) return 0;
  // Many nodes mean few poles that matter, and then Arb's series may be much quicker.
  const double cost =
      hardware::contour_cost(chain, *contour) / static_cast<double>(contour->xs.size());
  if (contour->nodes > 48 && series_within(cost / 2.5, chain, event, head(xs, kStretch), bits))
    return 0;
  return hardware::integrate_contour(chain, *contour, values) ? contour->xs.size() : 0;
}

void enclose_events(const Chain& chain, Event event, Range xs, Precision bits, LineageMethod method,
                    std::span<Ball> values) {
  if (method != LineageMethod::automatic || bits > hardware::kSeriesBits - 2 ||
      !hardware::is_usable(chain, xs)) {
    refine_in_balls(chain, event, xs, bits, method, values);
    return;
  }
  // Where the hardware declines, it is asked again after ever longer stretches.
  Count stretch = kStretch;
  for (Range open = xs; !open.empty();) {
    checkpoint();
    const Count done =
        enclose_in_hardware(chain, event, open, bits, values.subspan(open.first - xs.first));
    const Range block = head(open, done > 0 ? done : stretch);
    stretch = done > 0 ? kStretch : 2 * stretch;
    const auto is_left = [&](Count x) {
      return x <= block.last && (done == 0 || values[x - xs.first].accuracy() < bits);
    };
    for (Count x = block.first; x <= block.last; ++x) {
      const Count first = x;
      while (is_left(x)) ++x;
      if (x == first) continue;
      refine_in_balls(chain, event, {first, x - 1}, bits, method,
                      values.subspan(first - xs.first, x - first));
    }
    open.first = block.last + 1;
  }
}

}  // namespace kingman
