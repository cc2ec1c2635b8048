#include "kingman/urn/support.hpp"

namespace kingman::formula {
namespace {

/// Drops impossible outcomes from both ends. Every caller's range is off by two at most.
template <class Possible>
Range trimmed(Range range, Possible possible) {
  while (!range.empty() && !possible(range.first)) ++range.first;
  while (!range.empty() && !possible(range.last)) --range.last;
  return range;
}

}  // namespace

bool urn_is_defined(Count n, Count m, bool mutation) { return mutation || n > 0 || m == 0; }

Range atoms_support(Count n, Count m, bool mutation) {
  return {mutation || m == 0 ? 0 : 1, std::min(n, m)};
}

bool atom_families_possible(Count l, Count n, Count m, Count x, bool mutation) {
  if (x < 0 || x > n || (l > 0 && x > m / l)) return false;
  // The draws left over go to new types or to the other atoms, none of which may get exactly l.
  const Count left = m - x * l;
  const Count others = n - x;
  if (l == 0) return left >= others && urn_is_defined(others, left, mutation);
  if (mutation || left == 0) return true;
  return others > 0 && (left != l || (others > 1 && l > 1));
}

Range atom_families_support(Count l, Count n, Count m, bool mutation) {
  const Range outer{l == 0 ? std::max(n - m, Count{0}) : 0, most_families(l, n, m)};
  return trimmed(outer, [&](Count x) { return atom_families_possible(l, n, m, x, mutation); });
}

Range atoms_predictive_support(Count n, Count m, Count extra, Count y, bool mutation) {
  const Range gain = atoms_support(n - y, extra, mutation || m > 0);
  return {y + gain.first, y + gain.last};
}

bool families_given_lineages_possible(Count l, Count m, Count r, Count y, bool mutation) {
  return r <= m && atom_families_possible(l - 1, r, m - r, y, mutation);
}

bool families_possible(Count l, Count m, Count y, bool mutation) {
  // Without mutation, one gene left over is a family of size 1.
  return 0 <= y && y <= m / l && (mutation || l > 1 || y != m - 1);
}

Range families_support(Count l, Count m, bool mutation) {
  return trimmed({0, m / l}, [&](Count y) { return families_possible(l, m, y, mutation); });
}

Range distinct_alleles_support(Count m, bool mutation) {
  const Count least = std::min(m, Count{1});
  return {least, mutation ? m : least};
}

}  // namespace kingman::formula
