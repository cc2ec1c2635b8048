#pragma once
// A number as a candidate wrote it.

#include <string_view>

#include "kingman/number/enclosure.hpp"

namespace kingman {

struct Claim {
  Enclosure value;     ///< with every digit; 0 for NaN
  double nearest = 0;  ///< as a double
};

/// Reads what normal_number() gives. A missing value and each language's marks for an error, such
/// as #NUM! or Fortran's asterisks, are NaN. Text that is no number is an InputError.
Claim read_claim(std::string_view text);

/// Throws as read_claim() would, at less cost.
void validate_claim(std::string_view text);

/// How finely a program prints, judged from all its numbers: any one may end in unprinted zeros.
class PrintedDigits {
 public:
  void add(std::string_view text);

  long significant() const { return significant_; }
  /// How far a number may be from the one that was printed for it.
  double half_unit(double printed) const;

 private:
  long significant_ = 0;
  double decimals_ = 0;
};

}  // namespace kingman
