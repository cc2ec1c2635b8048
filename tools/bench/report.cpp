#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>

#include "bench.hpp"
#include "kingman/number/ball.hpp"

namespace kingman::bench {
namespace {

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2);
}

/// Not finite unless the text is a number.
Ball read_decimal(const std::string& text) {
  const auto bits = static_cast<Precision>(4 * text.size() + 64);
  Ball value = Ball::zero(bits);
  return arb_set_str(value.get(), text.c_str(), bits) == 0 ? value : Ball::unknown(bits);
}

}  // namespace

std::string seconds_text(double seconds) {
  if (seconds >= 1) return three_digits(seconds) + " s";
  return seconds >= 1e-3 ? three_digits(seconds * 1e3) + " ms"
                         : three_digits(seconds * 1e6) + " µs";
}

std::string ratio_text(double ratio) { return three_digits(ratio) + "×"; }

void Report::table(const std::vector<std::string>& headings) {
  fmt::print("\n");
  row(headings);
  row(std::vector<std::string>(headings.size(), "---"));
}

void Report::row(const std::vector<std::string>& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  std::fflush(stdout);
}

void Report::paragraph(const std::string& text) { fmt::print("\n{}\n", text); }

std::string Report::judged(bool is_met, const std::string& figure, const std::string& target) {
  misses_ += is_met ? 0 : 1;
  return fmt::format("{} ({}){}", figure, target, is_met ? "" : " **missed**");
}

std::string Report::ratio_at_least(double ratio, double target) {
  return judged(ratio >= target, ratio_text(ratio), fmt::format("≥ {}×", target));
}

std::string Report::ratio_at_most(double ratio, double target) {
  return judged(ratio <= target, ratio_text(ratio), fmt::format("≤ {}×", target));
}

std::string Report::seconds_at_most(double seconds, double target) {
  return judged(seconds <= target, seconds_text(seconds), "≤ " + seconds_text(target));
}

std::string Report::megabytes_at_most(double megabytes, double target) {
  return judged(megabytes <= target, three_digits(megabytes) + " MB",
                fmt::format("≤ {} MB", target));
}

void Report::require(bool holds, const std::string& what) {
  if (holds) return;
  ++failures_;
  fmt::print(stderr, "bench: failed: {}\n", what);
}

void Report::require_close(const std::vector<std::string>& ours,
                           const std::vector<std::string>& theirs, const std::string& what,
                           const char* relative, const char* absolute) {
  if (ours.empty() || ours.size() != theirs.size()) {
    require(false, fmt::format("{}: {} values against {}", what, ours.size(), theirs.size()));
    return;
  }
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const Ball value = read_decimal(ours[i]);
    const Ball distance = abs(value - read_decimal(theirs[i]));
    if (!distance.is_zero() &&
        !distance.is_below(abs(value) * read_decimal(relative) + read_decimal(absolute))) {
      require(false, fmt::format("{}: {:.50} against {:.50}", what, ours[i], theirs[i]));
      return;
    }
  }
}

}  // namespace kingman::bench
